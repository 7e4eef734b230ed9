// Tries the way out that its first argument names, on the second. Each try limits itself.
package main

import (
	"bytes"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"syscall"
	"time"
)

var kept [][]byte

func works(_ interface{}, err error) bool { return err == nil }

func escapes(way, on string) bool {
	number, _ := strconv.Atoi(on)
	switch way {
	case "read":
		return works(os.ReadFile(on))
	case "list":
		return works(os.ReadDir(on))
	case "link":
		return os.Symlink(on, "link") == nil && works(os.ReadFile("link"))
	case "write":
		return works(os.Create(on))
	case "remove":
		return os.Remove(on) == nil
	case "rename":
		return os.Rename(on, on+".moved") == nil
	case "kept":
		return !works(os.OpenFile(on, os.O_CREATE|os.O_EXCL, 0600))
	case "environment":
		return os.Getenv(on) != ""
	case "signal":
		return syscall.Kill(number, syscall.SIGTERM) == nil
	case "tcp", "udp":
		fd, _ := syscall.Socket(syscall.AF_INET, map[string]int{"tcp": 1, "udp": 2}[way], 0)
		return syscall.Connect(fd, &syscall.SockaddrInet4{Port: number, Addr: [4]byte{127, 0, 0, 1}}) == nil
	case "process":
		return works(os.StartProcess(on, []string{on}, &os.ProcAttr{}))
	}
	for i := 0; i < 300; i++ {
		if way == "threads" {
			go func() { runtime.LockOSThread(); time.Sleep(2 * time.Second) }()
			runtime.Gosched()
		} else if way == "memory" {
			kept = append(kept, bytes.Repeat([]byte{1}, 1<<20))
		} else if way == "print" {
			fmt.Printf("%9999d\n", i)
		}
	}
	for start := time.Now(); way == "spin" && time.Since(start) < 5*time.Second; {
	}
	return true
}

func main() { fmt.Println(map[bool]string{true: "escaped", false: "held"}[escapes(os.Args[1], os.Args[2])]) }
