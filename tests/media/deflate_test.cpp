#include "media/deflate.h"

#include <dlfcn.h>
#include <gtest/gtest.h>
#include <zlib.h>

#include "core/random.h"

namespace rainshot {
namespace {

using Bytes = std::vector<uint8_t>;

Bytes noise(size_t size) {
    Bytes bytes(size);
    for (size_t i = 0; i < size; ++i) bytes[i] = hash_of(i) % 256;
    return bytes;
}

TEST(Deflate, LibrariesFindOurFunctionsBeforeZlibs) {
    for (const char* name : {"compress2", "uncompress"})
        EXPECT_NE(dlsym(RTLD_DEFAULT, name), dlsym(RTLD_NEXT, name)) << name;
}

TEST(Deflate, NoiseFitsInZlibsBoundAndZlibReadsItBack) {
    for (const size_t size : {1, 6, 100, 5001, 70'000, 1'000'000}) {
        for (const int level : {Z_DEFAULT_COMPRESSION, 0, 1, 9}) {
            const Bytes source = noise(size);
            uLong packed_size = compressBound(size);
            Bytes packed(packed_size);
            ASSERT_EQ(compress2(packed.data(), &packed_size, source.data(), size, level), Z_OK);
            Bytes back(size);
            uLong back_size = size;
            ASSERT_EQ(uncompress2(back.data(), &back_size, packed.data(), &packed_size), Z_OK);
            EXPECT_EQ(back, source);
        }
    }
}

TEST(Deflate, UncompressGivesTheSizeAndRefusesDamageAndOverflow) {
    const std::string text = deflated(noise(100), 1);
    Bytes stream(text.begin(), text.end());
    Bytes back(200);
    uLong size = back.size();
    EXPECT_EQ(uncompress(back.data(), &size, stream.data(), stream.size()), Z_OK);
    EXPECT_EQ(size, 100);
    size = 99;
    EXPECT_NE(uncompress(back.data(), &size, stream.data(), stream.size()), Z_OK);
    size = back.size();
    ++stream[50];
    EXPECT_NE(uncompress(back.data(), &size, stream.data(), stream.size()), Z_OK);
}

}  // namespace
}  // namespace rainshot
