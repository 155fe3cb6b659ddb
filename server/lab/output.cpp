#include "server/lab/output.hpp"

#include "shared/core/exit_status.hpp"

#include <fmt/core.h>

#include <iostream>

namespace skerry::lab {

void print_problems(const content::Problems& problems) {
    for (const content::Problem& problem : problems) {
        std::cerr << problem.text() << '\n';
    }
}

int refuse(const Error& error) {
    std::cerr << "error: " << error.message << '\n';
    return core::exit_status::bad_input;
}

int once_written(int status) {
    if (!std::cout.flush()) {
        std::cerr << "error: cannot write to standard output\n";
        return core::exit_status::failed;
    }
    return status;
}

std::string counted(std::size_t count, std::string_view one, std::string_view several) {
    if (count == 1) {
        return fmt::format("1 {}", one);
    }
    return several.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, several);
}

} // namespace skerry::lab
