package syntax

// slab hands out values from shared arrays, since the nodes of a tree are many,
// small, and die together.
type slab[T any] struct {
	free []T
	size int // of the latest array; it grows, so that a short script stays cheap
}

func (s *slab[T]) take(n int) []T {
	if len(s.free) < n {
		s.size = min(2*s.size+4, 256)
		s.free = make([]T, max(n, s.size))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

func (s *slab[T]) put(value T) *T {
	p := &s.take(1)[0]
	*p = value
	return p
}

// lists builds slices of unknown length, which may nest, on one stack.
type lists[T any] struct {
	stack []T
	done  slab[T]
}

func (l *lists[T]) begin() (mark int) { return len(l.stack) }

func (l *lists[T]) add(value T) { l.stack = append(l.stack, value) }

// end returns what was added since begin.
func (l *lists[T]) end(mark int) []T {
	if mark == len(l.stack) {
		return nil
	}
	list := l.done.take(len(l.stack) - mark)
	copy(list, l.stack[mark:])
	l.stack = l.stack[:mark]
	return list
}

// arena holds the storage for lists and for the most common nodes.
type arena struct {
	exprs      lists[Expr]
	stmts      lists[Stmt]
	items      lists[TableItem]
	localLists lists[*Local]

	locals     slab[Local]
	localRefs  slab[LocalRef]
	globalRefs slab[GlobalRef]
	numbers    slab[Number]
	strings    slab[String]
	fields     slab[Field]
	indexes    slab[Index]
	calls      slab[Call]
	binaries   slab[Binary]
	localStmts slab[LocalStmt]
	assigns    slab[Assign]
	callStmts  slab[CallStmt]
}
