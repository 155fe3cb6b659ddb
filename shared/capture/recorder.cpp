#include "shared/capture/recorder.hpp"

#include <mutex>
#include <tuple>
#include <utility>

namespace skerry::capture {

/// Both threads share this, but only the worker's thread touches the writer.
class Recorder::SharedState {
public:
    explicit SharedState(Writer writer) : writer_(std::move(writer)) {}

    void write(const Record& record) {
        if (record.kind == RecordKind::reconnect) {
            writer_.reconnect(record.time);
        } else {
            writer_.message(record.time, record.bytes);
        }
        fail(writer_.failure());
    }

    void flush() {
        writer_.flush();
        fail(writer_.failure());
    }

    void finish() {
        if (!writer_.has_state() && writer_.bytes_written() == 0) {
            return;
        }
        const Result<Done> finished = writer_.finish();
        fail(finished ? std::nullopt : std::optional(finished.error()));
    }

    /// Only the first failure is kept.
    void fail(const std::optional<Error>& error) {
        const std::scoped_lock lock(mutex_);
        failure_ = failure_ ? failure_ : error;
    }

    std::optional<Error> failure() const {
        const std::scoped_lock lock(mutex_);
        return failure_;
    }

private:
    Writer writer_;
    mutable std::mutex mutex_;
    std::optional<Error> failure_;
};

Recorder::Recorder(Writer writer)
    : shared_(std::make_shared<SharedState>(std::move(writer))),
      worker_([shared = shared_] { shared->flush(); }) {}

Recorder::~Recorder() {
    std::ignore = finish();
}

void Recorder::offer(Record record) {
    if (finished_ || failure()) {
        return;
    }
    const std::size_t bytes = sizeof record + record.bytes.size();
    if (!worker_.offer(bytes, [shared = shared_, held = std::move(record)] { shared->write(held); })) {
        shared_->fail(Error{std::string(core::Worker::too_slow)});
    }
}

Result<Done> Recorder::finish() {
    if (!std::exchange(finished_, true)) {
        worker_.post([shared = shared_] { shared->finish(); });
        if (!worker_.wait()) {
            shared_->fail(Error{std::string(core::Worker::too_slow)});
        }
    }
    const std::optional<Error> error = failure();
    return error ? Result<Done>(*error) : Done{};
}

std::optional<Error> Recorder::failure() const {
    return shared_->failure();
}

} // namespace skerry::capture
