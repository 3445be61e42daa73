// What rainshot/__init__.py needs of the pipeline. _core.pyi has the types.
#include <fmt/format.h>
#include <pybind11/stl.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "arrays.h"
#include "base/core/guest.h"
#include "base/params/field.h"
#include "io/stills/exr_threads.h"
#include "io/tables/drop_table.h"
#include "job/commands/jobs.h"

namespace rainshot {
namespace {

namespace py = pybind11;

/// It is checked as a key is, so that a wrong one gets the same message.
template <class Enum>
Enum named(const std::string& name, const char* argument, spelling::Words names) {
    const YamlNode node{.kind = YamlNode::Kind::scalar,
                        .text = name,
                        .origin = std::make_shared<YamlOrigin>(
                            YamlOrigin{"rainshot", {}, YamlOrigin::Syntax::flag})};
    return static_cast<Enum>(YamlField(node, argument).choice(names));
}

struct Rendered {
    Array image;
    std::map<std::string, Array> passes;
    Array drop_numbers;
    Array drop_kinds;
};

/// An open shot, and the caches that one of its frames leaves for the next.
class Session {
public:
    Session(const std::optional<std::string>& file, const std::string& text,
            const std::vector<std::string>& overrides, const std::optional<py::buffer>& background,
            const std::vector<std::string>& passes, const std::string& quality,
            std::optional<int> threads, const std::string& data_folder)
        : arena_(std::min(threads.value_or(INT_MAX), tbb::this_task_arena::max_concurrency())) {
        const auto pixels = background ? std::optional(background->request()) : std::nullopt;
        run([&] {
            job_.quality = named<Quality>(quality, "quality", quality_names);
            const Document document =
                file ? document_in(*file, overrides) : Document::load_text(text, "shot", overrides);
            open_ = open_shot(document, file.value_or("shot"),
                              {pixels ? still_of(picture_of(*pixels)) : nullptr, data_folder});
            Shot& shot = open_.shot;
            job_.with_drops = !shot.scene_alone();
            shot.output.pass_files = {};
            for (const std::string& name : passes) {
                if (shot.scene_alone()) throw Error("a scene alone has no passes");
                const auto pass = named<Pass>(name, "passes", pass_names);
                if (!std::ranges::contains(shot.passes, pass)) shot.passes.push_back(pass);
            }
        });
    }

    const FrameList& frames() const { return open_.shot.frames; }

    Rendered render(int number, bool linear) {
        Rendered result;
        const auto take = [&](const Frame& frame) {
            const Shot& shot = open_.shot;
            result.image = linear
                               ? floats_of(frame.colour.channels)
                               : display_bytes_of(frame, {{}, shot.output, named_view(shot.color)});
            for (const PassImage& image : frame.passes)
                result.passes[std::string(info_of(image.pass).name)] = floats_of(image.planes);
            std::vector<double> numbers;
            for (const DropRecord& drop : frame.drops) append_numbers(drop, numbers);
            result.drop_numbers = Array::of<double>({std::ssize(numbers)});
            std::ranges::copy(numbers, result.drop_numbers.values<double>());
            result.drop_kinds = Array::of<uint8_t>({std::ssize(frame.drops)});
            std::ranges::transform(frame.drops, result.drop_kinds.values<WaterKind>(),
                                   &DropRecord::kind);
        };
        run([&] {
            job_.frames = parse_frame_list(std::to_string(number));
            Stats stats;
            Progress quiet(nullptr);
            render_each(open_, job_, stats, quiet, take);
        });
        return result;
    }

private:
    template <class Work>
    void run(Work work) {
        const py::gil_scoped_release unlocked;
        const WithoutExrThreads unthreaded;
        arena_.execute(work);
    }

    tbb::task_arena arena_;
    OpenShot open_;
    RenderJob job_;
};

py::buffer_info buffer_of(Array& array) {
    py::ssize_t item = sizeof(uint8_t);
    if (array.format != "B") item = array.format == "f" ? sizeof(float) : sizeof(double);
    return {array.bytes.data(),      item,        array.format,
            std::ssize(array.shape), array.shape, py::detail::c_strides(array.shape, item)};
}

void define(py::module_& module) {
    is_guest = true;
    py::register_exception<Error>(module, "Error", PyExc_ValueError);
    module.attr("Error").attr("__module__") = "rainshot";
    module.attr("version") = RAINSHOT_VERSION;
    module.attr("drop_headings") = drop_table_headings();
    module.attr("kind_names") = water_kind_names;
    py::class_<Array>(module, "Array", py::buffer_protocol(), py::module_local())
        .def_buffer(buffer_of);
    py::class_<Session>(module, "Session", py::module_local())
        .def(py::init<const std::optional<std::string>&, const std::string&,
                      const std::vector<std::string>&, const std::optional<py::buffer>&,
                      const std::vector<std::string>&, const std::string&, std::optional<int>,
                      const std::string&>())
        .def("frames", &Session::frames)
        .def("render", [](Session& session, int number, bool linear) {
            Rendered frame = session.render(number, linear);
            return std::tuple(std::move(frame.image), std::move(frame.passes),
                              std::move(frame.drop_numbers), std::move(frame.drop_kinds));
        });
}

}  // namespace
}  // namespace rainshot

// NOLINTNEXTLINE: the macro is pybind11's.
PYBIND11_MODULE(_core, module) {
    rainshot::define(module);
}
