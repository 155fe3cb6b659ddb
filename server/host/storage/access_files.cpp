#include "server/host/storage/access_files.hpp"

#include "server/host/log.hpp"
#include "server/host/small_file.hpp"
#include "shared/net/crypto.hpp"
#include "shared/net/private_file.hpp"
#include "shared/net/text.hpp"

#include <sstream>
#include <utility>

namespace skerry::host {
namespace {

constexpr std::string_view secret_label = "skerry-secret-1";
constexpr std::string_view server_key_label = "skerry-server-key-1";

struct AccessFile {
    std::string_view name;
    std::string (*text)(const Access& access);
    /// Sets this file's part. The error carries on from "the file ...".
    Result<Done> (*parse)(const std::string& text, Access& access);
    std::string_view if_removed; ///< What removing it does, while no server runs.
};

Result<std::string> key_after(std::string_view label, const std::string& text) {
    std::istringstream words(net::plain_text(text, text.size()));
    std::string found;
    std::string key;
    words >> found >> key;
    if (found != label) {
        return Error{fmt::format("is damaged or from a newer release: it does not start with \"{}\"", label)};
    }
    return key;
}

Result<Done> parse_book(const std::string& text, Access& access) {
    auto book = AdmissionBook::parse(text);
    if (!book) {
        return book.error();
    }
    access.book = std::move(*book);
    return Done{};
}

Result<Done> parse_secret(const std::string& text, Access& access) {
    const auto key = key_after(secret_label, text);
    const std::optional<net::Secret> secret = key ? net::Secret::parse(*key) : std::nullopt;
    if (!secret) {
        return key ? Error{"is damaged"} : key.error();
    }
    access.secret = *secret;
    return Done{};
}

Result<Done> parse_server_key(const std::string& text, Access& access) {
    const auto key = key_after(server_key_label, text);
    if (!key || !net::from_hex(*key, access.server_key)) {
        return key ? Error{"is damaged"} : key.error();
    }
    return Done{};
}

/// They are written in this order, so that a crash between the book and the secret shuts no friend out.
constexpr auto access_files = std::to_array<AccessFile>({
    {"admissions", [](const Access& access) { return access.book.text(); }, parse_book,
     "to forget who was admitted and banned"},
    {"server-key",
     [](const Access& access) {
         return fmt::format("{} {}\n", server_key_label, net::to_hex(access.server_key));
     },
     parse_server_key, "and send everyone the new invite"},
    {"secret",
     [](const Access& access) { return fmt::format("{} {}\n", secret_label, access.secret.text()); },
     parse_secret, "to get a new invite"},
});

Result<Done> read_into(Access& access, const AccessFile& kind, const std::filesystem::path& file) {
    std::error_code ignored;
    // Opening a pipe would wait for ever.
    const std::optional<std::string> text =
        std::filesystem::is_regular_file(file, ignored) ? read_small_file(file) : std::nullopt;
    return text ? kind.parse(*text, access) : Error{"cannot be read"};
}

bool nothing_at(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::symlink_status(file, ignored).type() == std::filesystem::file_type::not_found;
}

} // namespace

Result<AccessFiles> AccessFiles::open(const std::filesystem::path& state_dir) {
    AccessFiles files(state_dir);
    Access& access = files.wanted_;
    access.secret = net::Secret::random();
    net::fill_randomly(access.server_key);
    for (std::size_t i = 0; i < access_files.size(); ++i) {
        const AccessFile& kind = access_files[i];
        const std::filesystem::path file = state_dir / kind.name;
        if (nothing_at(file)) {
            continue;
        }
        const FileStamp stamp = FileStamp::of(file);
        if (const auto read = read_into(access, kind, file); !read) {
            return Error{fmt::format("{} {}. Restore it, or remove it {}", file.string(),
                                     read.error().message, kind.if_removed)};
        }
        files.seen_.at(i) = {stamp, kind.text(access)};
    }
    // Whoever removes the secret means to shut out every invite that there has been.
    if (nothing_at(state_dir / "secret")) {
        access.book.retired.clear();
        std::erase_if(access.book.entries, [](const Admission& entry) { return !entry.banned; });
    } else if (nothing_at(state_dir / "server-key") && !nothing_at(state_dir / "backups")) {
        // Only a release that had a key makes backups. Profiles have pinned that key to this secret.
        log::warning("{} is missing, so the server has a new key and a new invite. Send it to everyone",
                     (state_dir / "server-key").string());
        access.book.retired.insert(access.book.retired.begin(),
                                   std::exchange(access.secret, net::Secret::random()));
    }
    return files;
}

std::vector<Admission> AccessFiles::admitted_in(const std::filesystem::path& state_dir) {
    Access access;
    const AccessFile& book = access_files.front();
    return read_into(access, book, state_dir / book.name) ? access.book.entries : std::vector<Admission>{};
}

bool AccessFiles::follow_files() {
    bool taken_over = false;
    for (std::size_t i = 0; i < access_files.size(); ++i) {
        taken_over = follow_file(i) || taken_over;
    }
    return taken_over;
}

bool AccessFiles::follow_file(std::size_t index) {
    const AccessFile& kind = access_files.at(index);
    const std::filesystem::path file = state_dir_ / kind.name;
    Seen& seen = seen_.at(index);
    if (FileStamp::of(file) == seen.stamp) {
        return false;
    }
    const FileStamp stamp = FileStamp::once_settled(file);
    Access found = wanted_;
    if (const auto read = read_into(found, kind, file); !read) {
        if (!stamp.exists()) {
            log::warning("{} was removed while the server ran, and is written again", file.string());
        } else if (const std::filesystem::path moved = set_aside(file); !moved.empty()) {
            log::warning(
                "another program has changed {}, which {}. That file is now {}, and the server's own is "
                "written again",
                file.string(), read.error().message, moved.string());
        }
        seen = {};
        return false;
    }
    if (kind.text(found) == seen.text) {
        seen.stamp = stamp;
        return false;
    }
    const std::filesystem::path kept = unused_dated_name(file.string() + ".replaced", "");
    const bool is_kept = static_cast<bool>(net::replace_privately(kept, kind.text(wanted_)));
    log::warning("{} was replaced while the server ran, and the new one is now in force{}", file.string(),
                 is_kept ? ". The old one is kept as " + kept.string() : "");
    seen = {stamp, kind.text(found)};
    wanted_ = std::move(found);
    return true;
}

Result<Done> AccessFiles::write() {
    for (std::size_t i = 0; i < access_files.size(); ++i) {
        const std::filesystem::path file = state_dir_ / access_files[i].name;
        std::string text = access_files[i].text(wanted_);
        Seen& seen = seen_.at(i);
        if (text == seen.text) {
            continue;
        }
        auto draft = net::Draft::write(file, text);
        if (!draft) {
            return draft.error();
        }
        if (FileStamp::of(file) != seen.stamp) {
            return Error{file.string() + " is being changed by another program"};
        }
        const FileStamp drafted = FileStamp::of(draft->path());
        if (auto replaced = draft->replace(); !replaced) {
            return replaced;
        }
        seen = {drafted, std::move(text)};
    }
    stored_secret_ = wanted_.secret;
    return Done{};
}

} // namespace skerry::host
