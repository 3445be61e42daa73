#pragma once

#include "job/pipeline/background_source.h"
#include "job/pipeline/frame_loop.h"

namespace rainshot {

struct ShotRequest {
    Quality quality = Quality::final;
    std::array<int, 2> resolution{};  ///< Of the frames. The shot's own still places the water.
    bool pixels = true;
    bool drops = false;
};

/// Frames of a shot: simulates the water, shapes it and traces it.
class ShotSource final : public FrameSource {
public:
    /// Reads those of the shot's inputs that are not in `reuse`, which must outlive this.
    ShotSource(Shot shot, const ShotRequest& request, Reuse& reuse);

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
    };

    Fog fog_at(int frame, const Water& water) const;
    FrameInputs inputs_at(int frame, const Camera& camera, const BackgroundSource::Light& light,
                          const Surface& surface) const;

    Shot shot_;
    ShotRequest request_;
    WaterHistory& history_;
    std::optional<BackgroundSource> background_;
    std::shared_ptr<const Matte> wipe_;
    uint64_t wipe_identity_ = 0;
    Water water_;
    Renderer& renderer_;
    std::vector<Slot> slots_;
};

}  // namespace rainshot
