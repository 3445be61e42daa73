#include <fmt/format.h>

#include "base/core/text.h"
#include "base/params/spelling.h"
#include "commands.h"
#include "io/files/pending_file.h"
#include "job/commands/starter.h"

namespace rainshot {

void init(const Options& options) {
    const std::filesystem::path shot = options.input;
    if (exists(symlink_status(shot)))
        throw Error({options.input}, "this file exists, and init never overwrites");
    const std::string extension = lower_case(shot.extension().string());
    if (extension != ".yaml" && extension != ".yml") {
        throw Error({options.input},
                    "a shot's name ends in .yaml; a picture goes after --background");
    }
    const auto preset = spelling::named<Preset>(options.preset, preset_names);
    const std::string text = options.window || !options.matte.empty()
                                 ? starter_room(shot, options.background, options.matte, preset)
                                 : starter_shot(shot, options.background, preset);
    PendingFile file(shot);
    file.write(text);
    file.commit();

    // "./" keeps a name that starts with a dash from being taken for an option.
    fmt::print(
        "Wrote {1}. Next:\n"
        "  {0} view {1}      # or preview, for one frame as a PNG\n"
        "  {0} render {1}    # add --set loop=true for a loop\n",
        shell_word(options.program),
        shell_word(options.input.starts_with('-') ? "." / shot : shot));
}

}  // namespace rainshot
