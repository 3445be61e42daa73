#include "light/scene/bvh.h"

#include <algorithm>
#include <limits>

namespace rainshot::scene {
namespace {

using Item = Bvh::Item;

void sort_along(std::span<Item> items, int axis) {
    std::ranges::sort(items, {}, [axis](const Item& item) {
        return std::pair(item.box.min()[axis] + item.box.max()[axis], item.index);
    });
}

double half_area(const Eigen::AlignedBox3f& box) {
    const Eigen::Vector3d size = box.sizes().cast<double>();
    return size.x() * size.y() + size.y() * size.z() + size.z() * size.x();
}

struct Split {
    int axis = 0;
    size_t count = 0;  ///< This many items go to the lower side.
};

/// Uses the surface area heuristic (SAH): the chance of hitting a box is proportional to its area.
Split cheapest_split(std::span<Item> items) {
    Split best{0, items.size() / 2};
    double lowest = std::numeric_limits<double>::infinity();
    std::vector<double> cost_above(items.size());
    for (int axis = 0; axis < 3; ++axis) {
        sort_along(items, axis);
        Eigen::AlignedBox3f box;
        for (size_t i = items.size(); i-- > 0;) {
            cost_above[i] = half_area(box.extend(items[i].box)) * (items.size() - i);
        }
        box.setEmpty();
        for (size_t count = 1; count < items.size(); ++count) {
            const double cost =
                half_area(box.extend(items[count - 1].box)) * count + cost_above[count];
            if (cost < lowest) {
                lowest = cost;
                best = {axis, count};
            }
        }
    }
    return best;
}

}  // namespace

Bvh::Bvh(std::vector<Item> items) {
    if (!items.empty()) add(items, 0);
}

void Bvh::add(std::span<Item> items, int depth) {
    const size_t self = nodes.size();
    nodes.push_back({items.front().box, items.front().index});
    if (items.size() == 1) return;

    // Deep nodes split at the median, which keeps any 32-bit count of items within `max_depth`.
    const Split split = depth < max_depth - 33 ? cheapest_split(items) : Split{0, items.size() / 2};
    sort_along(items, split.axis);
    add(items.first(split.count), depth + 1);
    const auto second = static_cast<uint32_t>(nodes.size());
    add(items.subspan(split.count), depth + 1);
    nodes[self] = {nodes[self + 1].box.merged(nodes[second].box), second, split.axis};
}

}  // namespace rainshot::scene
