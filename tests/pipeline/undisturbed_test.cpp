#include "job/pipeline/undisturbed.h"

#include <gtest/gtest.h>
#include <tbb/task_group.h>

#include <atomic>
#include <stdexcept>

namespace rainshot {
namespace {

TEST(Undisturbed, WorkIsFinishedThoughAllRoundItIsCancelled) {
    std::atomic<int> plain = 0;
    std::atomic<int> sheltered = 0;
    tbb::task_group group;
    group.run_and_wait([&] {
        group.cancel();
        tbb::parallel_for(0, 100, [&](int /*index*/) { ++plain; });
        undisturbed([&] { tbb::parallel_for(0, 100, [&](int /*index*/) { ++sheltered; }); });
    });
    EXPECT_LT(plain, 100);
    EXPECT_EQ(sheltered, 100);
}

TEST(Undisturbed, ItsOwnFailureComesThrough) {
    EXPECT_THROW(undisturbed([] { throw std::range_error("no"); }), std::range_error);
}

}  // namespace
}  // namespace rainshot
