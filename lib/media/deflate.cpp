#include "media/deflate.h"

#include <libdeflate.h>
#include <zlib.h>

#include <memory>

namespace rainshot {
namespace {

template <class Coder>
auto owned(Coder* coder, void (*free)(Coder*)) {
    if (coder == nullptr) throw std::bad_alloc();
    return std::unique_ptr<Coder, decltype(free)>(coder, free);
}

}  // namespace

std::string deflated(std::span<const uint8_t> bytes, int level) {
    const auto coder = owned(libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    std::string stream(libdeflate_zlib_compress_bound(coder.get(), bytes.size()), '\0');
    stream.resize(libdeflate_zlib_compress(coder.get(), bytes.data(), bytes.size(), stream.data(),
                                           stream.size()));
    return stream;
}

ptrdiff_t inflate_into(std::span<uint8_t> bytes, std::string_view stream) {
    const auto coder = owned(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    size_t filled = 0;
    const libdeflate_result result = libdeflate_zlib_decompress(
        coder.get(), stream.data(), stream.size(), bytes.data(), bytes.size(), &filled);
    return result == LIBDEFLATE_SUCCESS ? static_cast<ptrdiff_t>(filled) : -1;
}

}  // namespace rainshot

// OpenEXR spends most of its time in these two functions of zlib, until it moves to libdeflate
// itself in 3.2. The program's own definitions take their place in every library that it loads.

extern "C" int compress2(Bytef* dest, uLongf* destLen, const Bytef* source, uLong sourceLen,
                         int level) {
    constexpr int usual = 6;
    // Callers leave room for zlib's worst case, which is to store the bytes as they are.
    for (const int tried : {level == Z_DEFAULT_COMPRESSION ? usual : level, Z_NO_COMPRESSION}) {
        const std::string stream = rainshot::deflated({source, sourceLen}, tried);
        if (stream.size() > *destLen) continue;
        *destLen = stream.copy(reinterpret_cast<char*>(dest), stream.size());
        return Z_OK;
    }
    return Z_BUF_ERROR;
}

extern "C" int uncompress(Bytef* dest, uLongf* destLen, const Bytef* source, uLong sourceLen) {
    const ptrdiff_t filled = rainshot::inflate_into(
        {dest, *destLen}, {reinterpret_cast<const char*>(source), sourceLen});
    if (filled < 0) return Z_DATA_ERROR;
    *destLen = filled;
    return Z_OK;
}
