#if defined(RAINSHOT_SURFACE_NODE_GRID_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SURFACE_NODE_GRID_INL_H
#undef RAINSHOT_SURFACE_NODE_GRID_INL_H
#else
#define RAINSHOT_SURFACE_NODE_GRID_INL_H
#endif

#include <vector>

#include "base/simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// One number at each node of a window, row after row with no padding between. A stencil at the end
/// of a row reads the start of the next, which is harmless because the border is dry.
class NodeGrid {
public:
    /// So many nodes are a whole number of vectors of any width.
    static constexpr int run = 16;

    NodeGrid(int columns, int rows, float fill = 0)
        : columns_(columns),
          count_((columns * rows + run - 1) / run * run),
          values_(count_ + 2 * margin(), fill) {}

    /// It is a whole number of runs.
    int count() const { return count_; }
    float* data() { return values_.data() + margin(); }
    HWY_INLINE V at(int first) const {
        return hn::LoadU(Wide(), values_.data() + margin() + first);
    }
    HWY_INLINE void set(int first, V values) {
        hn::StoreU(values, Wide(), values_.data() + margin() + first);
    }
    HWY_INLINE std::array<V, 4> neighbours(int first) const {
        return {at(first - 1), at(first + 1), at(first - columns_), at(first + columns_)};
    }

    /// By 1, 2, 1 both ways.
    void blur(NodeGrid& scratch) {
        for (int i = 0; i < count_; i += lanes) scratch.set(i, at(i - 1) + at(i + 1) + 2 * at(i));
        for (int i = 0; i < count_; i += lanes) {
            set(i, (scratch.at(i - columns_) + scratch.at(i + columns_) + 2 * scratch.at(i)) *
                       (1.0F / 16));
        }
    }

private:
    int margin() const { return columns_ + 1; }

    int columns_;
    int count_;
    std::vector<float> values_;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
