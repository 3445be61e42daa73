#if defined(RAINSHOT_SIMD_RAY_QUEUE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef RAINSHOT_SIMD_RAY_QUEUE_INL_H
#undef RAINSHOT_SIMD_RAY_QUEUE_INL_H
#else
#define RAINSHOT_SIMD_RAY_QUEUE_INL_H
#endif

#include <array>
#include <cstdint>

#include "base/simd/wide-inl.h"

HWY_BEFORE_NAMESPACE();
namespace rainshot::HWY_NAMESPACE {

/// The most samples that are traced together. Their queues stay in a core's own caches.
inline constexpr int batch = 512;

/// Moves the lanes to keep to the front.
HWY_INLINE V packed(V values, Mask keep) {
#if HWY_TARGET == HWY_AVX2
    // Highway 1.0's own Compress copies its table to the stack at every call.
    static constexpr auto orders = [] {
        std::array<std::array<uint8_t, lanes>, 1U << lanes> table{};
        for (size_t bits = 0; bits < table.size(); ++bits) {
            for (uint8_t lane = 0, kept = 0; lane < lanes; ++lane) {
                if ((bits >> lane & 1U) != 0) table[bits][kept++] = lane;
            }
        }
        return table;
    }();
    std::array<uint8_t, 8> bits;
    hn::StoreMaskBits(Wide(), keep, bits.data());
    const auto order = hn::LoadU(hn::Rebind<uint8_t, Wide>(), orders[bits[0]].data());
    return hn::TableLookupLanes(values, hn::IndicesFromVec(Wide(), hn::PromoteTo(Ints(), order)));
#else
    return hn::Compress(values, keep);
#endif
}

/// Rays, packed so that each stage of tracing works on full vectors however many drop out.
/// A stage may push to the queue that it is reading, as long as it pushes no more than it has read.
template <size_t Columns>
class RayQueue {
public:
    using Row = std::array<V, Columns>;

    int size() const { return size_; }
    void clear() { size_ = 0; }
    const float* column(size_t index) const { return columns_[index].data(); }

    HWY_INLINE void push(Mask keep, const Row& row) {
        Row kept;
        for (size_t c = 0; c < Columns; ++c) kept[c] = packed(row[c], keep);
        push(static_cast<int>(hn::CountTrue(Wide(), keep)), kept);
    }

    /// Pushes the first `count` lanes.
    HWY_INLINE void push(int count, const Row& row) {
        const int first = size_;  // Or it is read again after each store.
        for (size_t c = 0; c < Columns; ++c) hn::StoreU(row[c], Wide(), &columns_[c][first]);
        size_ = first + count;
    }

    /// Empties the queue into `stage(row, live)`. Lanes that are not live repeat a live one.
    template <class Stage>
    HWY_INLINE void drain(Stage stage) {
        const int count = size_;
        if (count == 0) return;
        for (auto& values : columns_)
            hn::StoreU(splat<V>(values[count - 1]), Wide(), &values[count]);
        size_ = 0;
        for (int i = 0; i < count; i += lanes) {
            Row row;
            for (size_t c = 0; c < Columns; ++c) row[c] = hn::Load(Wide(), &columns_[c][i]);
            stage(row, hn::FirstN(Wide(), count - i));
        }
    }

private:
    HWY_ALIGN_MAX std::array<std::array<float, batch + 16>, Columns> columns_;
    int size_ = 0;
};

}  // namespace rainshot::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
