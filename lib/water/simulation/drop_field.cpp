#include "water/simulation/drop_field.h"

#include <algorithm>

namespace rainshot {
namespace {

constexpr double cell_size = 3.0_mm;
// The margin covers the contact gap and the rounding of bounding circles to single precision.
constexpr double search_margin = 2 * contact_gap;

}  // namespace

DropField::DropField(const Box& pane, int id_series)
    : id_series_(id_series), id_taken_(highest_id + 1), cells_(pane, cell_size) {}

DropField::Slot DropField::add(const DropBody& body) {
    if (vacant_.empty()) {
        vacant_.push_back(bodies_.size());
        bodies_.emplace_back();
        circles_.emplace_back();
        filed_.emplace_back();
    }
    const Slot slot = vacant_.back();
    vacant_.pop_back();

    bodies_[slot] = body;
    Drop& drop = bodies_[slot].drop;
    for (int attempt = 0; drop.id == 0 || id_taken_[drop.id]; ++attempt) {
        drop.id = id_of_event(drop.key, attempt, id_series_);
    }
    id_taken_[drop.id] = true;
    moved(slot);
    return slot;
}

DropBody DropField::take(Slot slot) {
    DropBody body = bodies_[slot];
    file(slot, {});
    id_taken_[body.drop.id] = false;
    bodies_[slot].drop.id = 0;
    vacant_.push_back(slot);
    return body;
}

void DropField::moved(Slot slot) {
    const Drop& drop = bodies_[slot].drop;
    circles_[slot] = {static_cast<float>(drop.position.x()), static_cast<float>(drop.position.y()),
                      static_cast<float>(drop.bounding_radius)};
    file(slot, cells_.range_of(Box::around(drop.position, drop.bounding_radius)));
}

void DropField::file(Slot slot, const CellRange& cells) {
    if (cells == filed_[slot]) return;
    cells_.each(filed_[slot], [&](std::vector<Slot>& cell) {
        *std::ranges::find(cell, slot) = cell.back();
        cell.pop_back();
    });
    cells_.each(cells, [&](std::vector<Slot>& cell) { cell.push_back(slot); });
    filed_[slot] = cells;
}

// The time goes in waiting for the bodies, so they are picked without being loaded, and fetched
// ahead.
void DropField::copy_resting(const Box& area, std::vector<Drop>& drops) const {
    constexpr size_t ahead = 8;
    const Vec2f middle = ((area.low + area.high) / 2).cast<float>();
    const Vec2f half = (area.size() / 2).cast<float>();
    std::vector<Slot> slots(circles_.size() + ahead);
    size_t count = 0;
    for (Slot slot = 0; slot < circles_.size(); ++slot) {
        const auto [x, y, radius] = circles_[slot];
        slots[count] = slot;
        count += static_cast<size_t>(std::max(std::abs(x - middle.x()) - half.x(),
                                              std::abs(y - middle.y()) - half.y()) < radius);
    }
    for (size_t i = 0; i < count; ++i) {
        const DropBody& later = bodies_[slots[i + ahead]];
        __builtin_prefetch(&later.drop);
        __builtin_prefetch(&later.drop.bounding_radius);
        __builtin_prefetch(&later.drop.lobe_storage.back().stretch);
        __builtin_prefetch(&later.hero);
        const DropBody& body = bodies_[slots[i]];
        if (body.drop.id != 0 && !body.run) drops.push_back(body.drop);
    }
}

std::vector<DropField::Slot> DropField::near(const Capsule& capsule) const {
    const Vec2f across = perpendicular(capsule.to - capsule.from).normalized().cast<float>();
    const float line = across.dot(capsule.from.cast<float>());
    const auto reach = static_cast<float>(capsule.radius + search_margin);
    std::vector<Slot> slots;
    for (Slot slot = 0; slot < circles_.size(); ++slot) {
        const auto [x, y, radius] = circles_[slot];
        if (std::abs(across.dot(Vec2f(x, y)) - line) < reach + radius && bodies_[slot].drop.id != 0)
            slots.push_back(slot);
    }
    return slots;
}

std::optional<DropField::Slot> DropField::first_touching(const Drop& drop,
                                                         double most_volume) const {
    const Vec2f centre = drop.position.cast<float>();
    const auto search_radius = static_cast<float>(drop.bounding_radius + search_margin);
    std::optional<Slot> found;
    const auto search = [&](const std::vector<Slot>& cell) {
        for (const Slot slot : cell) {
            const BoundingCircle& circle = circles_[slot];
            if ((centre - Vec2f(circle.x, circle.y)).squaredNorm() >
                square(search_radius + circle.radius))
                continue;
            const Drop& other = bodies_[slot].drop;
            if (other.key == drop.key || (found && other.key >= bodies_[*found].drop.key)) continue;
            if (other.volume <= most_volume && touching(drop, other)) found = slot;
        }
    };
    cells_.each(cells_.range_of(Box::around(drop.position, search_radius)), search);
    return found;
}

}  // namespace rainshot
