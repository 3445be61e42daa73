#pragma once

#include "job/pipeline/background_source.h"
#include "job/pipeline/frame_loop.h"
#include "water/surface/film.h"

namespace rainshot {

/// Frames of a shot: simulates the water, shapes it and traces it.
class ShotSource final : public FrameSource {
public:
    /// `assets` and `reuse` must outlive this.
    ShotSource(Shot shot, const Assets& assets, RenderRequest request, Reuse& reuse);

    void start(size_t slots, int first_frame, Stats& stats, Progress& progress) override;
    void begin(size_t slot, int number, Progress& progress) override;
    void fetch(size_t slot) override;
    void make(size_t slot, Frame& frame, const Report& report) override;
    bool ordered() const override { return true; }

private:
    struct Slot {
        int frame = 0;
        std::optional<BackgroundSource::Light> light;
        Surface surface;
        std::vector<DropRecord> drops;
        std::vector<FallingDrop> falling;
    };

    void find_water(int frame, Progress& progress);
    Overlays overlays_of(const Slot& slot) const;
    /// The pixels that must be right, and the glass whose water bears on them, if not all.
    std::optional<Box> region_at(int frame) const;
    std::optional<Box> glass_near_region(int frame, const std::array<PaneView, 2>& views) const;
    double shutter_time_at(int frame) const;
    Fog fog_at(int frame, const Water& water);
    FrameInputs inputs_at(int frame, const BackgroundSource::Light& light,
                          const Surface& surface) const;

    Shot shot_;
    const Assets& assets_;
    RenderRequest request_;
    Reuse& reuse_;
    PaneProjection wipe_view_;
    WaterSetup setup_;
    WaterHistory& history_;
    Film film_;
    BackgroundSource background_;
    Water water_;
    Renderer& renderer_;
    std::vector<Slot> slots_;
};

}  // namespace rainshot
