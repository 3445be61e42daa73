#pragma once

#include "base/params/node.h"
#include "base/params/schema.h"

namespace rainshot {

/// Fills what `describe` declares from `root`. Throws Error, also for a key that nothing declares.
void read_tree(const YamlNode& root, const Schema::Body& describe);

}  // namespace rainshot
