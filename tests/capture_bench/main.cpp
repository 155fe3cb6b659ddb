#include "shared/core/exit_status.hpp"
#include "tests/capture_bench/figures.hpp"

#include <iostream>

int main(int argc, char** argv) {
    namespace exit_status = skerry::core::exit_status;
    if (argc != 2 || argv[1][0] == '-') {
        std::cerr << "Usage: skerry-capture-bench DIR\n"
                     "Records an hour of four bots into DIR, and times writing, verifying and seeking.\n";
        return exit_status::bad_input;
    }
    try {
        skerry::capture_bench::report(argv[1]);
        return exit_status::fine;
    } catch (const std::exception& error) {
        std::cerr << "skerry-capture-bench: " << error.what() << '\n';
        return exit_status::failed;
    }
}
