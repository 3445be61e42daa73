#pragma once

#include <string>
#include <string_view>

namespace rainshot {

/// "focal_length_mm" gives "Focal length (mm)", and "camera.f_stop" gives "Camera: f-stop".
std::string label_of(std::string_view key_path);

}  // namespace rainshot
