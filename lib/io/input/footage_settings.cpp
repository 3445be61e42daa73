#include "io/input/footage_settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/core/text.h"
#include "base/params/schema.h"
#include "io/color/standard_spaces.h"

namespace rainshot {
namespace {

constexpr std::string_view lut_extension = ".cube";

}  // namespace

std::filesystem::path FootageSettings::lut() const {
    return lower_case(colour_space).ends_with(lut_extension) ? colour_space : "";
}

void describe(Schema& schema, FootageSettings& footage) {
    static constexpr std::array<Schema::Name, 3> run_outs = {"error", "hold", "loop"};
    static const std::string space_help = fmt::format(
        "What the values of `image` mean: `{}`, a `.cube` file, or a space of the OpenColorIO "
        "config. Omitted: what the file declares.",
        fmt::join(colour_space_names(), "`, `"));
    schema.path("image", footage.image,
                "An HDR panorama, a photograph, a numbered sequence (`f.####.exr`) or a movie. "
                "Omitted: a city street at dusk.");
    schema.integer("first_frame", footage.first_frame, {0, max_frame_number},
                   "The number of a movie's first frame. Sequences keep their own numbers, "
                   "unless those are timestamps or go below zero.");
    schema.choice("run_out", footage.run_out, run_outs,
                  "For frames before or after a movie or sequence: refuse them, `hold` its "
                  "nearest frame, or `loop` it. `hold` also fills a sequence's gaps.");
    schema.text_or_path("color_space", footage.colour_space, lut_extension, space_help);
}

}  // namespace rainshot
