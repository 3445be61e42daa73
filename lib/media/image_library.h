#pragma once

// What the reader and the writers of pictures share. Nothing else includes this: it is slow to
// compile.

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include <mutex>

namespace rainshot {

inline constexpr const char* roll_off_attribute = "rainshot:rollOff";
inline constexpr const char* rate_attribute = "FramesPerSecond";

/// OpenImageIO's own thread pools would ignore --threads and the CPU affinity.
inline void keep_image_library_on_calling_thread() {
    static std::once_flag once;
    std::call_once(once, [] {
        OIIO::attribute("threads", 1);
        OIIO::attribute("exr_threads", -1);
    });
}

}  // namespace rainshot
