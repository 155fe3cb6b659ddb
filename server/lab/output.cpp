#include "server/lab/output.hpp"

#include "shared/core/program.hpp"
#include "shared/net/redaction.hpp"
#include "shared/platform/output_file.hpp"
#include "shared/platform/process.hpp"

#include <fmt/core.h>

#include <iostream>

namespace skerry::lab {

void print_problems(const document::Problems& problems) {
    for (const document::Problem& problem : problems) {
        std::cerr << problem.text() << '\n';
    }
}

int refuse(const Error& error) {
    std::cerr << "error: " << net::without_invites(error.message) << '\n';
    return core::exit_status::bad_input;
}

void hint_at_data_option(std::string_view complaint, std::string_view folder) {
    const auto says = [&](std::string_view words) { return complaint.find(words) != std::string_view::npos; };
    if (folder.empty() && (says("there is no enemy \"") || says("there is no land \""))) {
        std::cerr << "note: only the bundled data was read; give --data DIR to add your own files\n";
    }
}

int report_output(const std::string& output, std::string_view line) {
    (platform::same_file(output, platform::standard_output_path) ? std::cerr : std::cout) << line << '\n';
    return flush_output(core::exit_status::fine);
}

int flush_output(int status) {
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
