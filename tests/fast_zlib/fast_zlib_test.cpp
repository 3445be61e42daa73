#include <gtest/gtest.h>
#include <zlib.h>

#include "base/core/random.h"

namespace rainshot {
namespace {

using Bytes = std::vector<uint8_t>;

Bytes noise(size_t size) {
    Bytes bytes(size);
    for (size_t i = 0; i < size; ++i) bytes[i] = hash_of(i) % 256;
    return bytes;
}

TEST(FastZlib, NoiseFitsInZlibsBoundAndZlibReadsItBack) {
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

TEST(FastZlib, UncompressGivesTheSizeAndRefusesDamageAndOverflow) {
    uLong packed_size = compressBound(100);
    Bytes stream(packed_size);
    ASSERT_EQ(compress2(stream.data(), &packed_size, noise(100).data(), 100, 1), Z_OK);
    stream.resize(packed_size);
    Bytes back(200);
    uLong size = back.size();
    EXPECT_EQ(uncompress(back.data(), &size, stream.data(), stream.size()), Z_OK);
    EXPECT_EQ(size, 100);
    size = 99;
    EXPECT_EQ(uncompress(back.data(), &size, stream.data(), stream.size()), Z_BUF_ERROR);
    size = back.size();
    ++stream[50];
    EXPECT_EQ(uncompress(back.data(), &size, stream.data(), stream.size()), Z_DATA_ERROR);
}

}  // namespace
}  // namespace rainshot
