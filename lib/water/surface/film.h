#pragma once

#include <optional>

#include "water/surface/film_flow.h"
#include "water/surface/surface.h"

namespace rainshot {

/// Water that sheets down the glass. It is a function of the seed, the place and the time alone.
class Film {
public:
    /// No drop has this id.
    static constexpr uint32_t id = first_event_id - 1;

    explicit Film(FilmSetup setup) : setup_(std::move(setup)), flow_(setup_) {}

    /// Shrinks the drops and streams that it covers, to nothing. Heroes and placed drops stay.
    void absorb(double frame, Water& water);
    /// Adds windows on the film in `area` to the primitives.
    void add_to(Surface& surface, double frame, double shutter_time, const Box& area);
    bool shows_at(double frame) const;

private:
    const Matte* matte_at(double frame);

    FilmSetup setup_;
    FilmFlow flow_;
    std::optional<Matte> matte_;
    int matte_frame_ = 0;
};

}  // namespace rainshot
