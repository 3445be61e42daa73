// OpenEXR spends most of its time in these two functions of zlib, until it moves to libdeflate
// itself in 3.2. The program's own definitions take their place in every library that it loads.
#include <libdeflate.h>
#include <zlib.h>

#include <initializer_list>

extern "C" int compress2(Bytef* dest, uLongf* destLen, const Bytef* source, uLong sourceLen,
                         int level) {
    constexpr int usual = 6;
    // Callers leave room for zlib's worst case, which is to store the bytes as they are.
    for (const int tried : {level == Z_DEFAULT_COMPRESSION ? usual : level, Z_NO_COMPRESSION}) {
        libdeflate_compressor* coder = libdeflate_alloc_compressor(tried);
        if (coder == nullptr) return Z_MEM_ERROR;
        const size_t size = libdeflate_zlib_compress(coder, source, sourceLen, dest, *destLen);
        libdeflate_free_compressor(coder);
        if (size == 0) continue;
        *destLen = size;
        return Z_OK;
    }
    return Z_BUF_ERROR;
}

extern "C" int uncompress(Bytef* dest, uLongf* destLen, const Bytef* source, uLong sourceLen) {
    libdeflate_decompressor* coder = libdeflate_alloc_decompressor();
    if (coder == nullptr) return Z_MEM_ERROR;
    size_t size = 0;
    const auto result = libdeflate_zlib_decompress(coder, source, sourceLen, dest, *destLen, &size);
    libdeflate_free_decompressor(coder);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE) return Z_BUF_ERROR;
    if (result != LIBDEFLATE_SUCCESS) return Z_DATA_ERROR;
    *destLen = size;
    return Z_OK;
}
