#pragma once

#include "base/core/file_signature.h"
#include "job/pipeline/assets.h"
#include "job/shot/scene_keys.h"

namespace rainshot {

class Document;

/// A shot's scene, and what its files said.
struct OpenScene {
    SceneAsset asset;
    std::vector<SignedFile> files;                   ///< All that were read to make it.
    std::optional<std::array<int, 2>> resolution{};  ///< What its file asks for.
};

/// Reads the scene of a shot's `document`, if it has one, and fills `keys`.
std::optional<OpenScene> open_scene(const Document& document, SceneKeys& keys);

}  // namespace rainshot
