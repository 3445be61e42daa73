#pragma once

#include <memory>
#include <vector>

#include "light/environment/view.h"
#include "light/render/post/effects.h"
#include "light/render/settings.h"
#include "light/render/st_map.h"
#include "light/render/tracer.h"

namespace rainshot {

/// Makes frames, one at a time: it traces each, adds the passes, applies the effects and lays it
/// into any room.
class Renderer {
public:
    struct Inputs {
        Quality quality = Quality::final;
        std::optional<int> samples;
        std::vector<Pass> passes;

        std::unique_ptr<Renderer> make() const { return std::make_unique<Renderer>(*this); }
        bool operator==(const Inputs&) const = default;
    };

    explicit Renderer(const Inputs& inputs);
    ~Renderer();

    /// See Tracer.
    void prepare(const FrameInputs& inputs) { tracer_->prepare(inputs); }
    /// `frame` is new, or holds an earlier result of this renderer whose tiles may be kept.
    void render(const FrameInputs& inputs, const Effects& effects, Frame& frame);

private:
    class Finisher;

    void add_blurred(const FrameInputs& inputs, const Effects& effects, Frame& frame);
    void trace(const FrameInputs& inputs, const std::vector<Pass>& passes, Frame& frame);
    void hand_over_passes(const FrameInputs& inputs, Frame& frame) const;

    std::vector<Pass> passes_;
    std::unique_ptr<Tracer> tracer_;
    Cache<SharpView> sharp_;
    StMap st_map_;
    std::unique_ptr<Finisher> finisher_;
    std::unique_ptr<Finisher> dry_finisher_;
    /// The effects read this and leave it as it is, so that the next frame can keep its tiles.
    Frame traced_;
};

}  // namespace rainshot
