#include "water/surface/surface.h"

#include <tbb/parallel_for.h>

#include "base/core/random.h"

namespace rainshot {

void WaterShaper::shape(const Water& water, const ShapeSettings& settings, Surface& surface) {
    Drafts all = draft(water, settings);
    std::vector<Draft>& drafts = all.sampled;
    surface.shapes.assign(drafts.size(), nullptr);
    std::vector<size_t> unsolved;
    for (size_t i = 0; i < drafts.size(); ++i) {
        drafts[i].primitive.hash = drafts[i].footprint.hash();
        const auto kept = shapes_.find(drafts[i].primitive.hash);
        if (kept == shapes_.end()) {
            unsolved.push_back(i);
        } else {
            surface.shapes[i] = kept->second;
        }
    }
    tbb::parallel_for(size_t{0}, unsolved.size(), [&](size_t i) {
        surface.shapes[unsolved[i]] =
            std::make_shared<SampledShape>(drafts[unsolved[i]].footprint.shape());
    });

    shapes_.clear();
    surface.primitives = std::move(all.caps);
    for (size_t i = 0; i < drafts.size(); ++i) {
        Primitive& primitive = drafts[i].primitive;
        shapes_.emplace(primitive.hash, surface.shapes[i]);
        if (surface.shapes[i]->height == 0) continue;
        primitive.shape = surface.shapes[i].get();
        primitive.origin = drafts[i].footprint.window.low;
        primitive.scale = 1 / 2.0_mm;
        primitive.blend_radius = 0.12_mm;
        primitive.height = surface.shapes[i]->height + primitive.blend_radius / 2;
        surface.primitives.push_back(primitive);
    }
    for (Primitive& primitive : surface.primitives) {
        const std::array placement{primitive.origin.x(),
                                   primitive.origin.y(),
                                   primitive.motion.x(),
                                   primitive.motion.y(),
                                   primitive.velocity.squaredNorm(),
                                   primitive.scale,
                                   primitive.blend_radius};
        primitive.hash = hash_of(primitive.id, hash_of_bytes(placement, primitive.hash));
    }
}

}  // namespace rainshot
