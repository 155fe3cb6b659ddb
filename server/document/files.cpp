#include "server/document/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace skerry::document {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_values_in_a_folder = 1'000'000;

/// Editors, file managers and archivers leave these beside the files that they touch.
bool is_litter(std::string_view name) {
    return name.starts_with('.') || name.starts_with('#') || name.ends_with('~') || name.ends_with(".bak") ||
           name == "__MACOSX" || lower_case(name) == "thumbs.db" || lower_case(name) == "desktop.ini";
}

/// Why the path cannot be read as a file; empty if it can.
std::string_view obstacle_to_reading(const fs::path& file) {
    std::error_code error;
    const fs::file_type type = fs::status(file, error).type();
    if (error == std::errc::too_many_symbolic_link_levels) {
        return "this link leads round in a loop";
    }
    switch (type) {
    case fs::file_type::not_found:
        return fs::is_symlink(file, error) ? "this link leads to a file that is not there" : "no such file";
    case fs::file_type::directory: return "this is a folder, not a file";
    case fs::file_type::fifo: return "this is a pipe (a FIFO), not a file";
    case fs::file_type::socket: return "this is a socket, not a file";
    case fs::file_type::block:
    case fs::file_type::character: return "this is a device, not a file";
    default: return {};
    }
}

/// Tiled's maps are JSON under a suffix of their own.
std::optional<std::string_view> without_json_suffix(std::string_view name) {
    if (name.ends_with(".json") || name.ends_with(".tmj")) {
        return name.substr(0, name.rfind('.'));
    }
    return std::nullopt;
}

/// Windows and macOS take two such names for one file, and so does the designer who meant to replace one.
void warn_of_twins(const std::vector<DataFile>& found, Findings& findings) {
    std::map<std::string, const DataFile*> seen;
    // Capitals sort first, so going backward meets the plainest spelling first.
    for (std::size_t i = found.size(); i-- > 0;) {
        const DataFile& file = found[i];
        const DataFile& twin = *seen.try_emplace(lower_case(file.id), &file).first->second;
        if (twin.id != file.id) {
            findings.add({Severity::warning,
                          {file.name, 0},
                          "",
                          fmt::format(R"(this adds "{0}" and does not replace "{1}", because capitals count )"
                                      R"(in an id; to replace it, rename the file to {1}{2})",
                                      file.id, twin.id, fs::path(file.name).extension().string())});
        }
    }
}

} // namespace

std::string read_up_to(std::istream& stream, std::size_t limit) {
    std::string bytes;
    std::array<char, 16384> block{};
    while (stream && bytes.size() <= limit) {
        stream.read(block.data(), block.size());
        bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    }
    return bytes;
}

Result<std::string> read_bytes(const fs::path& file) {
    if (const std::string_view obstacle = obstacle_to_reading(file); !obstacle.empty()) {
        return Error{std::string(obstacle)};
    }
    std::ifstream stream(file, std::ios::binary);
    if (!stream) {
        return Error{"the file cannot be read; check its permissions"};
    }
    std::string bytes = read_up_to(stream, max_file_bytes);
    if (stream.bad()) {
        return Error{"reading the file failed"};
    }
    return bytes;
}

Result<std::vector<std::string>> entries_of(const fs::path& dir, std::size_t most) {
    std::vector<std::string> names;
    std::size_t count = 0;
    std::error_code error;
    for (fs::directory_iterator entry(dir, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
        if (++count > most) {
            return Error{fmt::format("a folder of data may hold at most {} files and folders", most)};
        }
        if (std::string name = entry->path().filename().string(); !is_litter(name)) {
            names.push_back(std::move(name));
        }
    }
    if (error) {
        return Error{"cannot read this as a data directory: " + error.message()};
    }
    std::ranges::sort(names);
    return names;
}

std::vector<DataFile> files_in(std::string_view folder, const DataFiles& files, Findings& findings,
                               std::size_t most) {
    std::vector<DataFile> found;
    for (const auto& [name, bytes] : files.bytes) {
        const auto id = name.starts_with(folder)
                            ? without_json_suffix(std::string_view(name).substr(folder.size()))
                            : std::nullopt;
        if (!id) {
            continue;
        }
        if (found.size() == most) {
            findings.add(
                {Severity::error, {name, 0}, "", fmt::format("{} may hold at most {} files", folder, most)});
            break;
        }
        if (is_id(*id)) {
            found.push_back({std::string(*id), name, bytes});
        } else if (id->ends_with(".json")) {
            findings.add({Severity::error,
                          {excerpt(name), 0},
                          "",
                          "the name ends in .json twice, which a file manager may hide; remove one"});
        } else {
            findings.add({Severity::error,
                          {excerpt(name), 0},
                          "",
                          fmt::format("a file's name is its id: use up to {} letters, digits, _ and -",
                                      max_name_bytes)});
        }
    }
    warn_of_twins(found, findings);
    return found;
}

Document read_document(const DataFile& file, Findings& findings) {
    return {file.id, findings.gave_up() ? std::nullopt : parse(file.name, file.bytes, findings)};
}

std::vector<Document> documents_in(std::string_view folder, const DataFiles& files, Findings& findings,
                                   std::size_t most) {
    std::vector<Document> documents;
    std::size_t values = 0;
    for (const DataFile& file : files_in(folder, files, findings, most)) {
        Document document{file.id};
        if (!findings.gave_up()) {
            document.value = parse(file.name, file.bytes, findings, max_values_held);
        }
        values += document.value ? size_of(*document.value) : 0;
        if (document.value && values > most_values_in_a_folder) {
            findings.give_up({file.name, 0}, fmt::format("the files in {} may hold at most {} values in all",
                                                         folder, most_values_in_a_folder));
            document.value.reset();
        }
        documents.push_back(std::move(document));
    }
    return documents;
}

std::optional<Value> single_document(const FileKind& kind, const DataFiles& files, Findings& findings) {
    const auto found = files.bytes.find(std::string(kind.where));
    std::optional<Value> value =
        found == files.bytes.end() ? std::nullopt : parse(found->first, found->second, findings);
    if (value) {
        check(*value, kind.form, findings);
    }
    return value;
}

} // namespace skerry::document
