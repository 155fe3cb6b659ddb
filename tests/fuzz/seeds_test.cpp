#include "tests/fuzz/targets/target.hpp"

#include <doctest/doctest.h>

namespace skerry::fuzz {
namespace {

TEST_CASE("each fuzzer's seeds get all the way through its parser, and half of one does no harm") {
    for (const Target* const target : all_targets) {
        CAPTURE(target->name);
        const std::vector<Bytes> seeds = target->seeds();
        CHECK_FALSE(seeds.empty());
        for (const Bytes& seed : seeds) {
            INFO(text_in(seed).substr(0, 60));
            CHECK(target->run(seed));
            target->run(ByteView(seed).first(seed.size() / 2));
        }
    }
}

} // namespace
} // namespace skerry::fuzz
