#include "base/thread.hpp"

#include <system_error>
#include <thread>

#ifndef _WIN32
#include <pthread.h>
#endif

namespace framescope {

#ifdef _WIN32

// Every thread gets the size that the linker was given.
struct Thread::State {
  std::thread thread;
};

Thread::Thread(std::function<void()> work) : state_(new State{std::thread(std::move(work))}) {}

Thread::~Thread() { state_->thread.join(); }

#else

struct Thread::State {
  std::function<void()> work;
  pthread_t id{};
};

Thread::Thread(std::function<void()> work) : state_(new State{std::move(work)}) {
  const auto start = [](void* state) -> void* {
    static_cast<State*>(state)->work();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 8 << 20);
  const int failure = pthread_create(&state_->id, &attributes, start, state_.get());
  pthread_attr_destroy(&attributes);
  if (failure != 0) throw std::system_error(failure, std::generic_category(), "cannot start a thread");
}

Thread::~Thread() { pthread_join(state_->id, nullptr); }

#endif

}  // namespace framescope
