#include "job/commands/open_sinks.h"

#include <set>

#include "base/core/error.h"
#include "io/files/destination.h"
#include "io/files/overwrite.h"
#include "io/formats/open_sink.h"

namespace rainshot {

std::vector<std::unique_ptr<FrameSink>> open_sinks(std::span<const std::filesystem::path> paths,
                                                   const Delivery& delivery,
                                                   const OutputSettings& settings) {
    std::set<std::filesystem::path> seen;
    std::vector<std::unique_ptr<FrameSink>> sinks;
    const auto claim = [&](const std::filesystem::path& path) {
        if (!seen.insert(destination_of(path)).second) {
            throw Error({path.string()}, "this output is named twice");
        }
    };
    const auto open = [&](const std::filesystem::path& path, std::optional<Pass> pass) {
        const MovieStep passed_over_in = is_movie(path) ? MovieStep::skip : MovieStep::join;
        if (delivery.movies != passed_over_in)
            sinks.push_back(open_sink(path, delivery, settings, pass));
        claim(path);
    };
    if (!delivery.report.empty()) {
        refuse_to_overwrite(delivery.inputs, delivery.report);
        claim(delivery.report);
    }
    for (const std::filesystem::path& path : paths) open(path, std::nullopt);
    for (const Pass pass : settings.separate_passes()) {
        open(settings.pass_files[static_cast<size_t>(pass)], pass);
    }
    return sinks;
}

}  // namespace rainshot
