#include "io/files/digest.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <memory>

#include "base/core/error.h"

extern "C" {
#include <libavutil/mem.h>
#include <libavutil/murmur3.h>
}

namespace rainshot {
namespace {

class Hasher {
public:
    Hasher() {
        if (!state_) throw std::bad_alloc();
        av_murmur3_init(state_.get());
    }

    void add(std::string_view bytes) {
        av_murmur3_update(state_.get(), reinterpret_cast<const uint8_t*>(bytes.data()),
                          bytes.size());
    }

    std::string finish() {
        std::array<uint8_t, digest_size / 2> bytes{};
        av_murmur3_final(state_.get(), bytes.data());
        return fmt::format("{:02x}", fmt::join(bytes, ""));
    }

private:
    std::unique_ptr<AVMurMur3, decltype(&av_free)> state_{av_murmur3_alloc(), av_free};
};

}  // namespace

std::string digest_of(std::string_view bytes) {
    Hasher hasher;
    hasher.add(bytes);
    return hasher.finish();
}

std::string digest_of_file(const std::filesystem::path& file, uintmax_t size) {
    constexpr size_t block_bytes = 1U << 16U;
    std::string block(block_bytes, '\0');
    std::ifstream stream(file, std::ios::binary);
    Hasher hasher;
    while (size > 0 && stream) {
        stream.read(block.data(),
                    static_cast<std::streamsize>(std::min<uintmax_t>(size, block.size())));
        hasher.add({block.data(), static_cast<size_t>(stream.gcount())});
        size -= stream.gcount();
    }
    if (!stream && !stream.eof())
        throw Error({file.string()}, "cannot read: " + std::generic_category().message(errno));
    return hasher.finish();
}

}  // namespace rainshot
