#include "io/color/palette.h"

#include <tbb/parallel_for.h>
#include <algorithm>
#include <cmath>
#include <limits>

#include "io/color/dither.h"

namespace rainshot {
namespace {

using Eigen::Vector3f;

constexpr size_t most_colours = 255;
constexpr int refinements = 8;

/// Colours are compared with each channel scaled by how well the eye sees it.
Vector3f visibility() {
    return {0.8F, 1, 0.6F};
}

template <class Channel>
Vector3f point_of(const std::array<Channel, 3>& colour) {
    return Eigen::Matrix<Channel, 3, 1>(colour.data())
        .template cast<float>()
        .cwiseProduct(visibility());
}

struct Sample {
    Vector3f point;
    float weight;
};

/// A weight is the root of a count, or a wide dark sky would take the colours that lamps need.
std::vector<Sample> samples_of(const ColourHistogram& histogram) {
    std::vector<Sample> samples;
    for (const ColourHistogram::Cell& cell : histogram.cells()) {
        const auto count = static_cast<float>(cell.count);
        if (cell.count > 0) samples.push_back({point_of(cell.sum) / count, std::sqrt(count)});
    }
    return samples;
}

struct Cluster {
    std::span<Sample> samples;
    Vector3f mean = Vector3f::Zero();
    Vector3f variance = Vector3f::Zero();  ///< Times the total weight.

    explicit Cluster(std::span<Sample> members) : samples(members) {
        float weight = 0;
        for (const Sample& sample : samples) {
            weight += sample.weight;
            mean += (sample.point - mean) * (sample.weight / weight);
        }
        for (const Sample& sample : samples)
            variance += (sample.point - mean).cwiseAbs2() * sample.weight;
    }
};

/// Cuts the widest cluster in two at its mean, again and again.
std::vector<Vector3f> split(std::span<Sample> samples) {
    std::vector clusters{Cluster(samples)};
    while (clusters.size() < std::min(most_colours, samples.size())) {
        Cluster& widest = *std::ranges::max_element(
            clusters, {}, [](const Cluster& cluster) { return cluster.variance.sum(); });
        int axis = 0;
        widest.variance.maxCoeff(&axis);
        const std::span<Sample> whole = widest.samples;
        const auto middle = std::ranges::stable_partition(whole, [&](const Sample& sample) {
                                return sample.point[axis] < widest.mean[axis];
                            }).begin();
        if (middle == whole.begin() || middle == whole.end()) break;
        widest = Cluster({whole.begin(), middle});
        clusters.emplace_back(std::span(middle, whole.end()));
    }
    std::vector<Vector3f> centres(clusters.size());
    std::ranges::transform(clusters, centres.begin(), &Cluster::mean);
    return centres;
}

size_t nearest_of(std::span<const Vector3f> points, const Vector3f& point) {
    size_t nearest = 0;
    float least = std::numeric_limits<float>::max();
    for (size_t i = 0; i < points.size(); ++i) {
        const float distance = (points[i] - point).squaredNorm();
        if (distance >= least) continue;
        least = distance;
        nearest = i;
    }
    return nearest;
}

/// Moves each centre to the mean of the samples that are nearest to it.
void refine(std::vector<Vector3f>& centres, std::span<const Sample> samples) {
    std::vector<size_t> owners(samples.size());
    tbb::parallel_for(size_t{0}, samples.size(),
                      [&](size_t i) { owners[i] = nearest_of(centres, samples[i].point); });
    std::vector<float> weights(centres.size());
    for (size_t i = 0; i < samples.size(); ++i) {
        Vector3f& centre = centres[owners[i]];
        weights[owners[i]] += samples[i].weight;
        centre += (samples[i].point - centre) * (samples[i].weight / weights[owners[i]]);
    }
}

}  // namespace

void ColourHistogram::add(std::span<const Rgb8> pixels) {
    constexpr int step = 256 / levels;
    for (const Rgb8& pixel : pixels) {
        Cell& cell =
            cells_[(pixel[0] / step * levels + pixel[1] / step) * levels + pixel[2] / step];
        ++cell.count;
        for (int c = 0; c < 3; ++c) cell.sum[c] += pixel[c];
    }
}

Palette::Palette(const ColourHistogram& histogram) : nearest_(size_t{128} * 128 * 128) {
    std::vector<Sample> samples = samples_of(histogram);
    std::vector<Vector3f> centres = split(samples);
    for (int round = 0; round < refinements; ++round) refine(centres, samples);
    std::ranges::stable_sort(centres, {}, [](const Vector3f& centre) {
        return centre.dot(Vector3f(0.27F, 0.72F, 0.12F));
    });
    for (const Vector3f& centre : centres) {
        Rgb8& colour = colours_.emplace_back();
        for (int c = 0; c < 3; ++c)
            colour[c] = static_cast<uint8_t>(std::lround(centre[c] / visibility()[c]));
        points_.push_back(point_of(colour));
    }
}

uint8_t Palette::nearest(const std::array<int, 3>& colour) {
    std::atomic<uint8_t>& known =
        nearest_[(colour[0] / 2 * 128 + colour[1] / 2) * 128 + colour[2] / 2];
    uint8_t entry = known.load(std::memory_order_relaxed);
    if (entry == 0) {
        const std::array cell{colour[0] / 2 * 2, colour[1] / 2 * 2, colour[2] / 2 * 2};
        entry = 1 + nearest_of(points_, point_of(cell) + visibility() / 2);
        known.store(entry, std::memory_order_relaxed);
    }
    return entry - 1;
}

/// Pattern dithering: each candidate makes up for the errors of those before it, so their mean is
/// the pixel's colour. The place then picks one by its rank in brightness.
void Palette::dither(std::span<const Rgb8> pixels, int x, int y, uint8_t* indices) {
    std::array<uint8_t, 16> candidates{};
    for (const Rgb8& pixel : pixels) {
        std::array<int, 3> error{};
        for (uint8_t& candidate : candidates) {
            std::array<int, 3> wanted{};
            for (int c = 0; c < 3; ++c) wanted[c] = std::clamp(pixel[c] + error[c] / 2, 0, 255);
            candidate = nearest(wanted);
            for (int c = 0; c < 3; ++c) error[c] += pixel[c] - colours_[candidate][c];
        }
        const uint32_t phase = x++ * dither_step_x + y * dither_step_y;
        const size_t rank = (phase * uint64_t{candidates.size()}) >> 32U;
        std::ranges::nth_element(candidates, candidates.begin() + rank);
        *indices++ = candidates[rank];
    }
}

}  // namespace rainshot
