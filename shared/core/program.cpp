#include "shared/core/program.hpp"

#include "shared/core/exit_status.hpp"

#include <exception>
#include <iostream>

namespace skerry::core {

int run_program(std::string_view prefix, int (*run)(int argc, char** argv), int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << prefix << error.what() << '\n';
        return exit_status::failed;
    }
}

} // namespace skerry::core
