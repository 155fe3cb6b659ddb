#include "shared/platform/files.hpp"
#include "shared/platform/output_file.hpp"
#include "shared/platform/private_file.hpp"
#include "shared/platform/process.hpp"
#include "shared/platform/windows/win32.hpp"
#include "tests/support/process.hpp"
#include "tests/windows/access_list.hpp"

#include <doctest/doctest.h>

namespace skerry::test {
namespace {

using platform::FileStamp;

TEST_CASE("nobody else may open a private file or folder") {
    const TempDir dir;
    write_file(dir / "ordinary", "");
    REQUIRE(is_open_to_others(dir / "ordinary"));

    REQUIRE(platform::replace_privately(dir / "replaced", "secret"));
    REQUIRE(platform::append_privately(dir / "appended", "secret"));
    REQUIRE(platform::read_or_make_key_file(dir / "key", "label-1", "secret"));
    REQUIRE(platform::claim_output(dir / "claimed", {}, std::filesystem::perms::owner_all));
    std::filesystem::create_directory(dir / "folder");
    REQUIRE_FALSE(platform::make_private(dir / "folder"));
    REQUIRE_FALSE(platform::make_private(dir / "ordinary"));
    for (const std::string name : {"replaced", "appended", "key", "claimed", "folder", "ordinary"}) {
        CHECK_MESSAGE(!is_open_to_others(dir / name), name);
    }
}

TEST_CASE("a file keeps every byte, in a folder whose name has spaces and letters of any script") {
    const TempDir dir;
    const std::filesystem::path folder = dir / "Åsas värld 日本 🦀";
    std::filesystem::create_directory(folder);
    const std::string bytes("a\nb\r\n\x1a\0c", 8);
    REQUIRE(platform::replace_privately(folder / "file", "old"));
    REQUIRE(platform::replace_privately(folder / "file", bytes));
    REQUIRE(platform::append_privately(folder / "file", "\n"));
    CHECK(read_file(folder / "file") == bytes + "\n");
    CHECK(GetFileAttributesW((dir.path().native() + L"\\Åsas värld 日本 🦀\\file").c_str()) !=
          INVALID_FILE_ATTRIBUTES);
    // A library that takes a narrow name must find the same file.
    CHECK(std::ifstream((folder / "file").string()).is_open());
    CHECK(platform::entries_under(folder).size() == 1);
}

TEST_CASE("a key file is made once, and a later draft leaves it as it is") {
    const TempDir dir;
    CHECK(*platform::read_or_make_key_file(dir / "key", "label-1", "first") == "first");
    CHECK(platform::DraftFile::write(dir / "key", "label-1 second\n")->add());
    CHECK(*platform::read_or_make_key_file(dir / "key", "label-1", "third") == "first");
    CHECK(platform::entries_under(dir.path()).size() == 1);
}

TEST_CASE("a file that is held open is not replaced, and the error says so") {
    const TempDir dir;
    write_file(dir / "file", "old");
    std::ifstream reader(dir / "file");
    CHECK(contains(platform::replace_privately(dir / "file", "new").error().message,
                   "open in another program"));
    CHECK(read_file(dir / "file") == "old");
    reader.close();
    CHECK(platform::replace_privately(dir / "file", "new"));
    CHECK(platform::entries_under(dir.path()).size() == 1);
}

TEST_CASE("a lock shuts out another lock, but no reader") {
    const TempDir dir;
    write_file(dir / "save.db", "world");
    const auto held = platform::lock(dir / "save.db", platform::Lock::spare_byte);
    REQUIRE(held);
    CHECK(FileStamp::of(held->get()) == FileStamp::of(dir / "save.db"));
    CHECK(platform::lock(dir / "save.db", platform::Lock::spare_byte).error() ==
          std::errc::device_or_resource_busy);
    CHECK(read_file(dir / "save.db") == "world");
}

TEST_CASE("a lock file cannot be removed while it is held") {
    const TempDir dir;
    const auto folder = platform::lock(dir.path(), platform::Lock::folder);
    const auto held = platform::lock(dir / "lock", platform::Lock::lock_file);
    CHECK(FileStamp::of(folder->get()).same_file_as(FileStamp::of(dir.path())));
    std::error_code error;
    CHECK_FALSE(std::filesystem::remove(dir / "lock", error));
}

TEST_CASE("a stamp follows a file that is still being written, and changes when the file is replaced") {
    const TempDir dir;
    CHECK_FALSE(FileStamp::of(dir / "file").exists());
    CHECK(platform::check_writable(dir / "file") == std::errc::no_such_file_or_directory);
    CHECK_FALSE(platform::check_writable(dir.path()));
    std::ofstream writer(dir / "file");
    writer << "12345" << std::flush;
    const FileStamp first = FileStamp::of(dir / "file");
    CHECK(first.size == 5);
    CHECK(platform::is_open_for_writing(dir / "file"));
    writer.close();
    CHECK_FALSE(platform::is_open_for_writing(dir / "file"));
    REQUIRE(platform::replace_privately(dir / "file", "12345"));
    CHECK_FALSE(FileStamp::of(dir / "file").same_file_as(first));
}

TEST_CASE("an output needs force to replace a file, and never replaces an input in another spelling") {
    const TempDir dir;
    REQUIRE(platform::write_output(dir / "fight.skcap", "first", {}));
    CHECK(contains(platform::write_output(dir / "FIGHT.skcap", "", {}).error().message, "--force"));
    CHECK(contains(
        platform::write_output(dir / "FIGHT.skcap", "", {true, {dir / "fight.skcap"}}).error().message,
        "own input"));
    CHECK(*platform::claim_numbered_output(dir / "fight.skcap") == dir / "fight-2.skcap");
    CHECK(platform::write_output(platform::null_device_path, "x", {}));
}

} // namespace
} // namespace skerry::test
