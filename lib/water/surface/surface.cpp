#include "water/surface/surface.h"

#include <tbb/parallel_for.h>

#include <utility>

#include "base/core/random.h"

namespace rainshot {

void WaterShaper::shape(const Water& water, const ShapeSettings& settings, Surface& surface) {
    draft(water, settings, drafts_);
    std::vector<Draft>& drafts = drafts_.sampled;
    ++calls_;
    std::vector<Kept*> kept(drafts.size());
    std::vector<size_t> unsolved;
    for (size_t i = 0; i < drafts.size(); ++i) {
        drafts[i].primitive.hash = drafts[i].footprint.hash();
        kept[i] = &shapes_[drafts[i].primitive.hash];
        if (std::exchange(kept[i]->last_use, calls_) != calls_ && !kept[i]->shape)
            unsolved.push_back(i);
    }
    tbb::parallel_for(size_t{0}, unsolved.size(), [&](size_t i) {
        kept[unsolved[i]]->shape =
            std::make_shared<SampledShape>(drafts[unsolved[i]].footprint.shape());
    });
    // Sweeping visits every shape, so it waits until there is enough to free.
    if (shapes_.size() > drafts.size() + drafts.size() / 4)
        std::erase_if(shapes_, [&](const auto& entry) { return entry.second.last_use != calls_; });

    surface.shapes.resize(drafts.size());
    surface.primitives.swap(drafts_.caps);
    for (size_t i = 0; i < drafts.size(); ++i) {
        Primitive& primitive = drafts[i].primitive;
        surface.shapes[i] = kept[i]->shape;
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
