#include "job/shot/generated_docs.h"

#include <fmt/format.h>

#include "base/params/reference.h"
#include "job/shot/shot.h"

namespace rainshot {

std::map<std::string, std::string> generated_docs() {
    const auto describe_defaults = [](Schema& schema) {
        Shot shot;
        describe_shot_file(schema, shot);
    };
    std::string page =
        "# Shot reference\n\n"
        "Every key of a shot. [shots.md](shots.md) has the syntax and the conventions. This page "
        "and\n"
        "[shot.schema.json](shot.schema.json) are generated: `cmake --build build --target "
        "docs`.\n\n" +
        reference_tables(describe_defaults) +
        "\n## Presets\n\n`steady` is the defaults above. The others set these keys.\n\n```yaml\n";
    for (size_t i = 0; i < preset_names.size(); ++i) {
        const std::string_view keys = keys_of(static_cast<Preset>(i));
        if (!keys.empty())
            page += fmt::format("{}# {}\n{}", i == 0 ? "" : "\n", preset_names[i], keys);
    }
    return {{"reference.md", page + "```\n"},
            {"shot.schema.json", json_schema(describe_defaults, "rainshot shot")}};
}

}  // namespace rainshot
