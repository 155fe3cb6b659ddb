#define DOCTEST_CONFIG_IMPLEMENT
#include "tests/support/skip.hpp"

#include "shared/platform/process.hpp"

#include <doctest/doctest.h>

#include <iostream>

namespace skerry::test {
namespace {

int skips = 0;

} // namespace

void skip(std::string_view why) {
    ++skips;
    std::cout << "SKIPPED \"" << doctest::getContextOptions()->currentTest->m_name << "\": " << why << '\n';
}

bool skipped_unless(bool can_run, std::string_view why) {
    if (!can_run) {
        skip(why);
    }
    return !can_run;
}

} // namespace skerry::test

int main(int argc, char** argv) {
    skerry::platform::prepare_process();
    const int status = doctest::Context(argc, argv).run();
    return status == 0 && skerry::test::skips > 0 ? skerry::test::skipped_status : status;
}
