#include "client/link/outputs.hpp"

#include "shared/core/names.hpp"

#include <algorithm>
#include <fstream>
#include <iomanip>

namespace skerry::link {
namespace {

/// Whether it holds anything that a line of keys would spoil.
bool is_other_than_key_log(const std::filesystem::path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored) || std::filesystem::is_empty(file, ignored)) {
        return false;
    }
    std::string label;
    std::ifstream(file) >> std::setw(32) >> std::noskipws >> label;
    return !label.starts_with("SKERRY_KEYS_");
}

Error not_a_key_log(const std::filesystem::path& file) {
    return {file.string() + " already exists and is not a key log: choose another name, or give --force to " +
            "replace it"};
}

/// A user may well keep captures and pictures in a profile or a state directory, which are never read from
/// it.
std::vector<std::filesystem::path> files_read_among(const std::vector<std::filesystem::path>& inputs) {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& input : inputs) {
        std::error_code error;
        if (!std::filesystem::is_directory(input, error)) {
            files.push_back(input);
            continue;
        }
        std::filesystem::recursive_directory_iterator entry(
            input, std::filesystem::directory_options::skip_permission_denied, error);
        for (; !error && entry != std::filesystem::end(entry); entry.increment(error)) {
            const std::filesystem::path kind = entry->path().extension();
            if (std::error_code ignored;
                entry->is_regular_file(ignored) && kind != ".skcap" && kind != ".png") {
                files.push_back(entry->path());
            }
        }
    }
    return files;
}

/// The program makes these in a profile or a state directory, so they count before they are there.
bool is_reserved(const std::filesystem::path& file, const std::vector<std::filesystem::path>& folders) {
    constexpr auto names = core::names("identity", "settings.json", "save.db", "secret", "admissions",
                                       "server-key", "lock", "admin.sock");
    return std::ranges::any_of(folders, [&](const std::filesystem::path& folder) {
        return !folder.empty() && std::ranges::any_of(names, [&](std::string_view name) {
            return core::same_file(file, folder / name);
        });
    });
}

} // namespace

Result<Done> check_outputs(const Outputs& outputs) {
    std::vector<std::filesystem::path> files = outputs.files;
    files.push_back(outputs.key_log);
    std::erase(files, std::filesystem::path());
    if (files.empty()) {
        return Done{};
    }
    core::OutputRules rules{.inputs = files_read_among(outputs.rules.inputs)};
    std::error_code ignored;
    for (std::size_t i = 0; i < files.size(); ++i) {
        for (std::size_t earlier = 0; earlier < i; ++earlier) {
            if (core::same_file(files[i], files[earlier]) &&
                !std::filesystem::is_character_file(files[i], ignored)) {
                return Error{"two outputs would both be written to " + files[i].string()};
            }
        }
        if (is_reserved(files[i], outputs.rules.inputs)) {
            return Error{files[i].string() + " is the program's own input: choose another name"};
        }
        const bool is_key_log = files[i] == outputs.key_log;
        if (is_key_log && !is_other_than_key_log(files[i])) {
            continue;
        }
        rules.force = outputs.rules.force || is_key_log;
        if (const Result<Done> allowed = core::check_output(files[i], rules); !allowed) {
            return allowed.error();
        }
        if (is_key_log && !outputs.rules.force) {
            return not_a_key_log(files[i]);
        }
    }
    return Done{};
}

Result<net::KeyLog> open_key_log(const std::filesystem::path& file, bool force) {
    if (is_other_than_key_log(file)) {
        if (!force) {
            return not_a_key_log(file);
        }
        // The new one is made for its owner alone, as the old one may not have been.
        std::error_code error;
        if (!std::filesystem::remove(file, error)) {
            return Error{"cannot replace " + file.string() + ": " + error.message()};
        }
    }
    return net::KeyLog::open(file);
}

} // namespace skerry::link
