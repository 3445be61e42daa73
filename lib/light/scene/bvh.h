#pragma once

#include <Eigen/Geometry>
#include <cstdint>
#include <span>
#include <vector>

namespace rainshot::scene {

/// A tree of boxes over a scene's objects, for whole packets of rays to walk together. Embree
/// would call back for each analytic shape, which costs more than meeting the shape does.
struct Bvh {
    struct Node {
        Eigen::AlignedBox3f box;
        /// A leaf's item, or a branch's second child. The first child is the next node.
        uint32_t link = 0;
        /// The first child is the lower along this axis. Negative in a leaf.
        int axis = -1;
    };
    struct Item {
        Eigen::AlignedBox3f box;
        uint32_t index = 0;
    };

    static constexpr int max_depth = 64;

    Bvh() = default;
    explicit Bvh(std::vector<Item> items);

    std::vector<Node> nodes;  ///< The root first.

private:
    void add(std::span<Item> items, int depth);
};

}  // namespace rainshot::scene
