#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "base/image/row_transform.h"

namespace rainshot {

class Schema;

struct OcioSettings {
    std::filesystem::path config;
    std::string display;
    std::string view;
    std::string linear_space;

    bool names_view() const { return !display.empty() || !view.empty(); }
};

void describe(Schema& schema, OcioSettings& color);

/// An OpenColorIO config. Make one only when a shot names something in it, so that a stray $OCIO
/// changes nothing. Copies share the config, and every fault is an Error. Thread-safe.
class Ocio {
public:
    explicit Ocio(const OcioSettings& settings);

    /// From values in `space` to linear Rec.709, which may then be negative or not finite.
    RowTransform to_linear(std::string_view space) const;

    /// From linear Rec.709 to the values of the settings' display and view.
    RowTransform view() const;

    /// OpenColorIO's cache IDs. Each changes when its transform does, even through a LUT or $OCIO.
    std::string identity_of_space(std::string_view space) const;
    std::string identity_of_view() const;

private:
    struct Config;
    std::shared_ptr<const Config> config_;
};

/// A look-up table in a file, such as a `.cube`, as it is now. It needs no config. Throws Error.
RowTransform transform_in_file(const std::filesystem::path& file);

/// The view that `settings` name. Empty, with no config read, if they name none.
RowTransform named_view(const OcioSettings& settings);

}  // namespace rainshot
