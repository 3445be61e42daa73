#include "base/image/picture_source.h"

#include <atomic>
#include <utility>

#include "base/core/random.h"

namespace rainshot {
namespace {

class StillInMemory final : public PictureSource {
public:
    explicit StillInMemory(Picture picture) : picture_(std::move(picture)) {
        static std::atomic<uint64_t> count = 0;
        identity_ = hash_of(++count);
    }

    uint64_t identity(int /*frame*/) const override { return identity_; }
    std::array<int, 2> size() const override {
        return {picture_.image.width(), picture_.image.height()};
    }
    Picture picture(int /*frame*/) const override { return picture_; }

private:
    Picture picture_;
    uint64_t identity_;
};

}  // namespace

std::shared_ptr<const PictureSource> still_of(Picture picture) {
    return std::make_shared<StillInMemory>(std::move(picture));
}

}  // namespace rainshot
