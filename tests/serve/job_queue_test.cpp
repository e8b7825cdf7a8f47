#include "serve/job_queue.hpp"

#include <atomic>
#include <thread>

#include <gmock/gmock.h>

#include "base/interrupt.hpp"

namespace framescope::serve {
namespace {

/// No job here asks for the GPU, so no browser starts.
class Jobs : public testing::Test {
 protected:
  /// Asks once, as one who has been told of the job before if there is one.
  template <typename Work>
  std::optional<int> askOnce(const std::string& key, const Work& work) {
    const browser::HttpRequest request{.query = fmt::format("job={}", told[key].job)};
    try {
      return *queue.ask(Question(request), {key, "Job " + key}, [work](Gpu&) { return work(); });
    } catch (const Pending& pending) {
      told[key] = pending.progress;
      return std::nullopt;
    }
  }

  template <typename Work>
  int await(const std::string& key, const Work& work) {
    for (const Deadline deadline(30); !deadline.passed(); std::this_thread::yield()) {
      if (const std::optional<int> result = askOnce(key, work)) return *result;
    }
    throw std::runtime_error("the job did not end");
  }

  /// Starts a job that reports a stage and runs until it is cancelled.
  void startEndless() {
    for (const Deadline deadline(30); told["endless"].stage.empty() && !deadline.passed();) askOnce("endless", endless);
  }

  static int endless() {
    const Progress progress("Looping");
    for (;; std::this_thread::yield()) throwIfInterrupted();
  }

  std::atomic<int> runs = 0;
  std::map<std::string, results::JobProgress> told;
  std::unique_ptr<const frame::OpenCapture> capture = query::openCapture(capture::Capture{});
  JobQueue queue{{}, *capture};
};

TEST_F(Jobs, AResultIsKeptByItsKey) {
  const auto count = [this] { return ++runs; };
  EXPECT_EQ(await("a", count), 1);
  EXPECT_EQ(await("b", count), 2);
  told.clear();
  EXPECT_EQ(await("a", count), 1);
}

TEST_F(Jobs, AFailureGoesToThoseWhoWaitedAndANewQuestionTriesAgain) {
  const auto failsOnce = [this] { return ++runs == 1 ? throw inputError("not yet") : 7; };
  EXPECT_THAT([&] { await("a", failsOnce); }, testing::ThrowsMessage<Error>("not yet"));
  told.clear();
  EXPECT_EQ(await("a", failsOnce), 7);
}

TEST_F(Jobs, OneThatWaitsIsToldOfTheOneThatRunsUntilThatIsCancelled) {
  startEndless();
  const auto quick = [] { return 3; };
  EXPECT_EQ(askOnce("next", quick), std::nullopt);
  const results::JobProgress waiting = told["next"];
  EXPECT_EQ(std::tuple(waiting.waiting, waiting.title, waiting.stage), std::tuple(true, "Job endless", "Looping"));
  EXPECT_TRUE(queue.isUnderWay("endless"));
  queue.cancel(waiting.running);
  EXPECT_EQ(await("next", quick), 3);
  EXPECT_THROW(await("endless", endless), Error);
}

TEST_F(Jobs, OneThatIsCancelledWhileItWaitsNeverRuns) {
  startEndless();
  const auto count = [this] { return ++runs; };
  askOnce("unwanted", count);
  queue.cancel(told["unwanted"].job);
  queue.cancel(told["endless"].job);
  EXPECT_EQ(await("wanted", count), 1);
  EXPECT_THROW(await("unwanted", count), Error);
}

}  // namespace

}  // namespace framescope::serve
