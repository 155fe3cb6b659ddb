#include "server/document/files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <fstream>

namespace skerry::document {
namespace {

namespace fs = std::filesystem;

/// Editors and file managers leave these beside the files that they touch.
bool is_litter(std::string_view name) {
    return name.starts_with('.') || name.starts_with('#') || name.ends_with('~') || name.ends_with(".bak");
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
    std::error_code error;
    if (fs::is_directory(file, error)) {
        return Error{"this is a folder, not a file"};
    }
    std::ifstream stream(file, std::ios::binary);
    if (!stream) {
        return Error{fs::exists(file, error) ? "the file cannot be read; check its permissions"
                                             : "no such file"};
    }
    std::string bytes = read_up_to(stream, max_file_bytes);
    if (stream.bad()) {
        return Error{"reading the file failed"};
    }
    return bytes;
}

Result<std::vector<std::string>> entries_of(const fs::path& dir) {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(dir, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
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

std::vector<Document> documents_in(std::string_view folder, const DataFiles& files, Findings& findings,
                                   std::size_t most) {
    constexpr std::string_view extension = ".json";
    std::vector<Document> documents;
    for (const auto& [name, bytes] : files.bytes) {
        if (!name.starts_with(folder) || !name.ends_with(extension)) {
            continue;
        }
        std::string id = name.substr(folder.size(), name.size() - folder.size() - extension.size());
        if (documents.size() == most) {
            findings.add(
                {Severity::error, {name, 0}, "", fmt::format("{} may hold at most {} files", folder, most)});
            break;
        }
        if (is_id(id)) {
            documents.push_back({std::move(id), parse(name, bytes, findings)});
        } else {
            findings.add({Severity::error,
                          {excerpt(name), 0},
                          "",
                          fmt::format("a file's name is its id: use up to {} letters, digits, _ and -",
                                      max_name_bytes)});
        }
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
