#include "io/stills/exr_threads.h"

#include "io/stills/image_library.h"

namespace rainshot {
namespace {

constexpr const char* setting = "exr_threads";
std::mutex mutex;
int users = 0;
int former_threads = 0;

}  // namespace

WithoutExrThreads::WithoutExrThreads() {
    const std::scoped_lock lock(mutex);
    if (users++ > 0) return;
    former_threads = OIIO::get_int_attribute(setting);
    OIIO::attribute(setting, -1);
}

WithoutExrThreads::~WithoutExrThreads() {
    const std::scoped_lock lock(mutex);
    if (--users == 0) OIIO::attribute(setting, former_threads);
}

}  // namespace rainshot
