#pragma once

#include "base/params/node.h"

namespace rainshot {

/// Replaces each `{random: [a, b]}` and `{choice: [...]}` in `node`, which lies at `key_path`. A
/// value depends on the seed and its own key alone. Keys beside a `choice` override the section
/// that it picks.
void draw_values(YamlNode& node, const std::string& key_path, uint64_t seed);

/// Takes from `defaults` what `own` lacks. Sections merge key by key, and all else is one value.
void fill_in(YamlNode& own, const YamlNode& defaults);

}  // namespace rainshot
