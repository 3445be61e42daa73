#pragma once

#include <map>

#include "base/params/document.h"
#include "io/formats/footage.h"
#include "io/output/audio_source.h"
#include "job/pipeline/assets.h"
#include "job/shot/shot.h"

namespace rainshot {

/// A shot from a file, with the files that it names open.
struct OpenShot {
    Shot shot;
    Assets assets;
    std::filesystem::path file;
    std::vector<std::filesystem::path> bases{};  ///< The shots that it extends.
    /// It is `assets.background`, and null where that is a scene or was given from memory.
    Shared<Footage> plate{};
    std::vector<SignedFile> scene_files{};
    std::vector<SignedFile> side_files{};
    std::map<std::string_view, Shared<Footage>> side_footage{};  ///< Mattes and panoramas, by key.
    int first_audio_frame = 1;                                   ///< Where `output.audio` starts.
    std::vector<std::string> drawn_keys{};
    Location plate_framing{};  ///< The key to blame if the camera looks beyond the plate.

    /// Refuses at once, naming them, any of `frames` that the plate has no picture for.
    void require_plate(const FrameList& frames) const;
    /// Every file that the shot reads.
    std::vector<std::filesystem::path> inputs() const;
    /// `output.audio`, or else the sound of a movie plate.
    std::optional<AudioSource> audio() const;
};

/// Reads a shot, or a `.rt` or `.json` scene as one, applies `key.path=VALUE` overrides and its
/// preset, and checks it. A movie or a sequence supplies the size, rate and frames that the shot
/// omits.
OpenShot open_shot(const std::filesystem::path& file, const std::vector<std::string>& overrides);

/// What a program that embeds rainshot may supply.
struct Supplies {
    /// It takes the place of `background.image`, and its size is the default `resolution`.
    Shared<PictureSource> background{};
    std::filesystem::path data_folder{};  ///< Omitted: that of the running program.
};

/// The document of such a file.
Document document_in(const std::filesystem::path& file, const std::vector<std::string>& overrides);
/// `file` is the document's, or else names it in errors.
OpenShot open_shot(const Document& document, const std::filesystem::path& file,
                   const Supplies& supplies);

}  // namespace rainshot
