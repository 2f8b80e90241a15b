package course

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sandstore/sandstore/sim"
)

// LoadDir is Load for a folder on the disk, which holds lessons or is one. It also
// verifies each, in this process. With an error, it returns the sound ones.
func LoadDir(ctx context.Context, dir string) (Course, error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, fmt.Errorf("cannot read the lessons in %s: %w", dir, errors.Unwrap(err))
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder of lessons", dir)
	}
	only := ""
	if _, err := os.Stat(filepath.Join(dir, textFile)); err == nil {
		whole, err := filepath.Abs(dir)
		if err != nil {
			return nil, err
		}
		dir, only = filepath.Join(dir, ".."), filepath.Base(whole)
	}
	found, problems := load(os.DirFS(dir), only)
	if len(found)+len(problems) == 0 {
		return nil, fmt.Errorf("%s holds no lesson; each is a folder with a %s", dir, textFile)
	}
	var sound Course
	for _, l := range found {
		if err := l.verify(ctx); err != nil {
			problems = append(problems, err)
		} else {
			sound = append(sound, l)
		}
	}
	for i, problem := range problems {
		problems[i] = fmt.Errorf("%s/%w", filepath.ToSlash(filepath.Clean(dir)), problem)
	}
	return sound, errors.Join(problems...)
}

// verify shows that the solution passes, and that the starter and each wrong fix fail.
func (l *Lesson) verify(ctx context.Context) error {
	scripts := append([]sim.Source{{Name: solutionFile, Text: l.Solution}, {Name: starterFile, Text: l.Starter}}, l.Wrong...)
	for i, script := range scripts {
		result, err := l.Check(ctx, []sim.Source{script}, Options{})
		switch {
		case err != nil:
			return err
		case result.Label == syntaxError:
			return fmt.Errorf("%s:%d: %s", l.path(script.Name), result.Line, result.Message)
		case i == 0 && !result.Passed:
			return fmt.Errorf("%s: the solution fails the test %q: %s", l.path(script.Name), result.Test, result.Message)
		case i > 0 && result.Passed:
			return fmt.Errorf("%s: it passes the check, and should fail; does %s start %s?", l.path(script.Name), scenarioFile, solutionFile)
		}
	}
	return nil
}
