#include "job/commands/dataset/instances.h"

#include <algorithm>
#include <map>

#include "base/image/passes.h"

namespace rainshot {
namespace {

struct Runs {
    std::vector<int64_t> lengths;  ///< Outside and inside in turn, down each column.
    int64_t end = 0;
    int area = 0;
    int left = 0, right = 0, top = 0, bottom = 0;

    void add(int x, int from, int to, int height) {
        if (area == 0) *this = {.left = x, .top = from};
        right = x + 1;
        top = std::min(top, from);
        bottom = std::max(bottom, to);
        const int64_t start = int64_t{x} * height + from;
        if (area == 0 || start > end) lengths.insert(lengths.end(), {start - end, 0});
        lengths.back() += to - from;
        area += to - from;
        end = start + to - from;
    }
};

/// From the fourth on, a length is kept as its difference from the last of its kind. Each is
/// signed, and takes five bits a letter, least first, with a sixth to say that more follow.
std::string compressed(const std::vector<int64_t>& lengths) {
    std::string text;
    for (size_t i = 0; i < lengths.size(); ++i) {
        int64_t rest = lengths[i] - (i > 2 ? lengths[i - 2] : 0);
        for (bool more = true; more;) {
            const int64_t bits = rest & 31;
            rest >>= 5;
            more = rest != (bits < 16 ? 0 : -1);
            text += static_cast<char>('0' + bits + (more ? 32 : 0));
        }
    }
    return text;
}

}  // namespace

std::vector<Instance> instances_in(const Plane& ids, const Plane& mask) {
    const int height = ids.height();
    const auto id_at = [&](int x, int y) { return mask.at(x, y) < least_mask ? 0 : ids.at(x, y); };
    std::map<uint32_t, Runs> all;
    for (int x = 0; x < ids.width(); ++x) {
        for (int from = 0, to = 0; from < height; from = to) {
            const float id = id_at(x, from);
            while (to < height && id_at(x, to) == id) ++to;
            if (id != 0) all[static_cast<uint32_t>(id)].add(x, from, to, height);
        }
    }
    std::vector<Instance> instances;
    instances.reserve(all.size());
    for (auto& [id, runs] : all) {
        if (const int64_t rest = int64_t{ids.width()} * height - runs.end; rest > 0)
            runs.lengths.push_back(rest);
        instances.push_back({id,
                             runs.area,
                             {runs.left, runs.top, runs.right - runs.left, runs.bottom - runs.top},
                             compressed(runs.lengths)});
    }
    return instances;
}

}  // namespace rainshot
