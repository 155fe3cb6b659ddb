#pragma once

#include "server/document/keys.hpp"
#include "shared/core/errors.hpp"

#include <filesystem>
#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace skerry::document {

constexpr std::size_t max_file_bytes = std::size_t{4} << 20U;
constexpr std::size_t max_values = 500'000;
constexpr std::size_t max_nesting = 64;
constexpr std::size_t max_files_in_a_folder = 4096;

/// The text with spaces for its comments and trailing commas, so that every value stays on its line.
std::string strict_json(std::string_view bytes);

/// Reads JSON as people type it: a byte order mark, any line ending, comments and trailing commas are all
/// fine. Gives the file's one object, or nothing if it cannot be read or is of a newer format.
std::optional<Value> parse(const std::string& file, std::string_view bytes, Findings& findings,
                           std::size_t most_values = max_values);

/// Reads to the end, or to just past the limit, so that the caller can tell that the input is too large.
std::string read_up_to(std::istream& stream, std::size_t limit);

/// Reads a file, up to just past the size limit of a data file. It refuses a pipe, a device or a socket, any
/// of which could keep it waiting for ever.
Result<std::string> read_bytes(const std::filesystem::path& file);

/// The names in a folder, in order, without hidden files and what editors and archivers leave behind. It is
/// an error if the folder holds more than `most` of any kind.
Result<std::vector<std::string>> entries_of(const std::filesystem::path& dir, std::size_t most = SIZE_MAX);

/// The bytes of the data files. Loading depends on nothing else, so equal files give equal content.
struct DataFiles {
    std::map<std::string, std::string> bytes; ///< By name: "enemies/ID.json".
    Problems problems;                        ///< Met while reading them.
};

/// A kind of data file.
struct FileKind {
    std::string_view name;  ///< Of its schema: "enemy".
    std::string_view where; ///< "enemies/ID.json"
    Form form;
};

struct Document {
    std::string id;
    std::optional<Value> value; ///< Absent if the file cannot be read.
};

/// One of the files of a folder, not yet parsed. It points into the `DataFiles`.
struct DataFile {
    std::string id;
    std::string name; ///< "enemies/ID.json"
    std::string_view bytes;
};

/// The JSON files of a folder such as "enemies/", for reading one at a time.
std::vector<DataFile> files_in(std::string_view folder, const DataFiles& files, Findings& findings,
                               std::size_t most = max_files_in_a_folder);
/// Once a load has met too many errors to list, no further file is parsed.
Document read_document(const DataFile& file, Findings& findings);

/// The most values in a file that is kept parsed beside others.
constexpr std::size_t max_values_held = 50'000;

/// Parses every file of a folder, for files that refer to each other. A parsed file takes far more memory
/// than its text, so these may hold fewer values, each and together.
std::vector<Document> documents_in(std::string_view folder, const DataFiles& files, Findings& findings,
                                   std::size_t most = max_files_in_a_folder);

/// Parses and checks a file that there is only one of. Absent if it is missing or cannot be read.
std::optional<Value> single_document(const FileKind& kind, const DataFiles& files, Findings& findings);

/// An optional file of figures, whose keys replace the defaults in a `T`.
template <typename T>
struct TuningFile {
    std::string_view file;
    Object<T> notation;

    FileKind kind() const { return {file.substr(0, file.find('.')), file, file_form(notation.form())}; }

    /// Gives the file as it was written, for any further checks.
    std::optional<Value> read(const DataFiles& files, T& figures, Findings& findings) const {
        std::optional<Value> value = single_document(kind(), files, findings);
        if (value) {
            figures = notation.read(*value, figures);
        }
        return value;
    }
};

} // namespace skerry::document
