#include "client/link/command_line/outputs.hpp"

#include <algorithm>

namespace skerry::link {
namespace {

Error not_a_key_log(const std::filesystem::path& file) {
    return {file.string() + " already exists and is not a key log: choose another name, or give --force to " +
            "replace it"};
}

/// Replaces each folder with its files. Captures and pictures are left out, because a user may well keep them
/// in a profile or a state directory, and the program never reads them from there.
std::vector<std::filesystem::path> files_read_among(const std::vector<std::filesystem::path>& inputs) {
    std::vector<std::filesystem::path> files;
    std::error_code ignored;
    for (const std::filesystem::path& input : inputs) {
        if (!std::filesystem::is_directory(input, ignored)) {
            files.push_back(input);
        }
        for (const std::filesystem::path& entry : platform::entries_under(input)) {
            const std::filesystem::path kind = entry.extension();
            if (std::filesystem::is_regular_file(entry, ignored) && kind != ".skcap" && kind != ".png") {
                files.push_back(entry);
            }
        }
    }
    return files;
}

} // namespace

Result<Done> check_outputs(const Outputs& outputs) {
    std::vector<std::filesystem::path> files = outputs.files;
    files.push_back(outputs.key_log);
    std::erase(files, std::filesystem::path());
    if (files.empty()) {
        return Done{};
    }
    platform::OutputRules rules{.inputs = files_read_among(outputs.rules.inputs)};
    std::error_code ignored;
    for (std::size_t i = 0; i < files.size(); ++i) {
        for (std::size_t earlier = 0; earlier < i; ++earlier) {
            if (platform::same_file(files[i], files[earlier]) &&
                !std::filesystem::is_character_file(files[i], ignored)) {
                return Error{"two outputs would both be written to " + files[i].string()};
            }
        }
        const auto reserves_it = [&](const auto& folder) {
            return platform::is_reserved_in(folder, files[i]);
        };
        if (std::ranges::any_of(outputs.rules.inputs, reserves_it)) {
            return Error{files[i].string() + " is the program's own input: choose another name"};
        }
        const bool is_key_log = files[i] == outputs.key_log;
        if (is_key_log && !net::KeyLog::holds_something_else(files[i])) {
            continue;
        }
        rules.force = outputs.rules.force || is_key_log;
        if (const Result<Done> allowed = platform::check_output(files[i], rules); !allowed) {
            return allowed.error();
        }
        if (is_key_log && !outputs.rules.force) {
            return not_a_key_log(files[i]);
        }
    }
    return Done{};
}

Result<net::KeyLog> open_key_log(const std::filesystem::path& file, bool force) {
    if (net::KeyLog::holds_something_else(file)) {
        if (!force) {
            return not_a_key_log(file);
        }
        // The file is removed so that the new one is private, which the old one may not have been.
        std::error_code error;
        if (!std::filesystem::remove(file, error)) {
            return Error{"cannot replace " + file.string() + ": " + error.message()};
        }
    }
    return net::KeyLog::open(file);
}

} // namespace skerry::link
