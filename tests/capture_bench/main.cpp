#include "shared/core/exit_status.hpp"
#include "shared/core/program.hpp"
#include "tests/capture_bench/figures.hpp"

#include <iostream>

namespace {

using namespace skerry;

int run(int argc, char** argv) {
    if (argc != 2 || argv[1][0] == '-') {
        std::cerr << "Usage: skerry-capture-bench DIR\n"
                     "Records an hour of four bots into DIR, and times writing, verifying and seeking.\n";
        return core::exit_status::bad_input;
    }
    capture_bench::report(argv[1]);
    return core::exit_status::fine;
}

} // namespace

int main(int argc, char** argv) {
    return core::run_program("skerry-capture-bench: ", run, argc, argv);
}
