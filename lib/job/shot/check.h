#pragma once

#include "base/core/error.h"
#include "job/shot/shot.h"

// What no key's own range can rule out. Each throws an Error located in the user's `document`.
namespace rainshot {

/// Where the first of `keys` that the user wrote is.
Location where_first(const Document& document, const std::vector<std::string>& keys);

void refuse_keys_idle_with_a_scene(const Shot& shot, const Document& document);

/// Of a shot that has taken its defaults from its plate or scene.
void check(const Shot& shot, const Document& document);

}  // namespace rainshot
