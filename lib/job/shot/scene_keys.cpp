#include "job/shot/scene_keys.h"

#include "base/params/schema.h"

namespace rainshot {

void describe(Schema& schema, SceneKeys& keys) {
    static constexpr std::array<Schema::Name, 2> anchors = {"center", "base"};
    schema.path("file", keys.file,
                "A `.rt`, a course `.json` or another shot to start from. The keys below change "
                "it, and the lists add to its own.");
    schema.choice("rt_anchor", keys.rt_anchor, anchors,
                  "Where a `.rt` cylinder or cone sits on its point. MiniRT's own need `base`.");
    describe(schema, keys.settings);
}

void describe_background(Schema& schema, SceneKeys& keys) {
    schema.path("scene", keys.background_file,
                "A 3D scene in place of `image`: a `.rt`, a course `.json` or a shot. The keys of "
                "`scene` apply to it.");
    schema.flag("own_scene", keys.as_background, "Put this shot's own `scene` behind the window.");
}

}  // namespace rainshot
