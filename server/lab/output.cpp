#include "server/lab/output.hpp"

#include "shared/core/exit_status.hpp"
#include "shared/core/output_file.hpp"
#include "shared/net/invite.hpp"

#include <fmt/core.h>

#include <iostream>

namespace skerry::lab {

void print_problems(const content::Problems& problems) {
    for (const content::Problem& problem : problems) {
        std::cerr << problem.text() << '\n';
    }
}

int refuse(const Error& error) {
    std::cerr << "error: " << net::without_invites(error.message) << '\n';
    return core::exit_status::bad_input;
}

int report_output(const std::string& output, std::string_view line) {
    (core::same_file(output, "/dev/stdout") ? std::cerr : std::cout) << line << '\n';
    return once_written(core::exit_status::fine);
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
