#pragma once

#include <Eigen/Geometry>
#include <cstdint>
#include <span>
#include <vector>

namespace rainshot::scene {

/// A bounding volume hierarchy (BVH) over a scene's objects, which packets of rays traverse
/// together. Embree would call back for each analytic shape, and that costs more than the
/// intersection does.
struct Bvh {
    struct Node {
        Eigen::AlignedBox3f box;
        /// This is the index of a leaf's item, or of an inner node's second child. The first child
        /// is the next node.
        uint32_t link = 0;
        /// The first child is the lower one along this split axis, which is negative in a leaf.
        int axis = -1;
    };
    struct Item {
        Eigen::AlignedBox3f box;
        uint32_t index = 0;
    };

    static constexpr int max_depth = 64;

    Bvh() = default;
    explicit Bvh(std::vector<Item> items);

    std::vector<Node> nodes;  ///< They are in depth-first order, so the root is first.

private:
    void add(std::span<Item> items, int depth);
};

}  // namespace rainshot::scene
