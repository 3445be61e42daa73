#include "labels.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/core/text.h"

namespace rainshot {
namespace {

/// A longer ending comes before any that it ends with.
constexpr auto endings = std::to_array<std::array<std::string_view, 2>>({
    {"_ml_per_s_per_m", " (ml/s/m)"},
    {"_mm_per_hour", " (mm/h)"},
    {"_per_cm2", " (per cm²)"},
    {"_km_h", " (km/h)"},
    {"_mm_s", " (mm/s)"},
    {"_m_s2", " (m/s²)"},
    {"_m_s", " (m/s)"},
    {"_percent", " (%)"},
    {"_stops", " (stops)"},
    {"_deg", " (°)"},
    {"_mm", " (mm)"},
    {"_px", " (px)"},
    {"_m", " (m)"},
    {"_s", " (s)"},
    {"f_stop", "f-stop"},
    {"cats_eye", "cat's eye"},
    {"fps", "frames a second"},
    {"crf", "CRF"},
});

}  // namespace

std::string label_of(std::string_view key_path) {
    std::string label;
    for (const std::string_view step : split(key_path, '.')) {
        const auto index = parse_integer(step);
        label += index ? " " + std::to_string(*index + 1)
                       : (label.empty() ? "" : ": ") + std::string(step);
    }
    for (const auto& [ending, words] : endings) {
        if (label.ends_with(ending))
            label.replace(label.size() - ending.size(), ending.size(), words);
    }
    std::ranges::replace(label, '_', ' ');
    label[0] = static_cast<char>(std::toupper(label[0]));
    return label;
}

}  // namespace rainshot
