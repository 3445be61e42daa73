#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <vector>

#include "water/surface/primitive.h"

namespace rainshot {

/// Primitives that touch, and so make one surface.
using Group = std::span<const Primitive* const>;

/// Whether any of it is a runner or a stream, and so is likely to change by the next frame.
inline bool is_running(Group group) {
    return std::ranges::any_of(group, [](const Primitive* primitive) {
        return primitive->flows || !primitive->velocity.isZero(0);
    });
}

/// Names some of a group's primitives by the bits of one word. In a large group, neighbours share a
/// bit.
class PrimitiveBits {
public:
    explicit PrimitiveBits(Group group)
        : group_(group), shift_(std::bit_width((group.size() - 1) / 32)) {}

    uint32_t of(size_t index) const { return 1U << (index >> shift_); }

    /// Calls `visit(index)` for each primitive that `bits` names, in order.
    template <class Visit>
    void each(uint32_t bits, Visit visit) const {
        for (; bits != 0; bits &= bits - 1) {
            const size_t first = static_cast<size_t>(std::countr_zero(bits)) << shift_;
            const size_t end = std::min(first + (size_t{1} << shift_), group_.size());
            for (size_t index = first; index < end; ++index) visit(index);
        }
    }

    /// The primitives that `bits` names, kept in `storage`, which has room for the whole group.
    Group pick(uint32_t bits, const Primitive** storage) const {
        size_t count = 0;
        each(bits, [&](size_t index) { storage[count++] = group_[index]; });
        return {storage, count};
    }

private:
    Group group_;
    size_t shift_;
};

/// Sorts the primitives round some place into groups.
class Groups {
public:
    void assign(std::span<const Primitive> primitives, std::span<const uint32_t> chosen);

    size_t size() const { return ends_.size(); }
    Group operator[](size_t index) const {
        const size_t start = index == 0 ? 0 : ends_[index - 1];
        return {members_.data() + start, ends_[index] - start};
    }

private:
    /// A primitive, with what it is sorted by.
    struct Entry {
        double left;
        uint32_t id;
        uint64_t hash;
        bool rests;
        size_t leader;  ///< Leads to the first entry of its group.
        const Primitive* primitive;
    };

    size_t leader_of(size_t index);
    void join_touching();

    std::vector<Entry> entries_;
    std::vector<const Primitive*> members_;
    std::vector<size_t> ends_;
};

}  // namespace rainshot
