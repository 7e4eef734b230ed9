// Find the rook, then walk each direction of a table until something is in the way.
var numRookCaptures = function(board) {
    const rookRow = board.findIndex((squares) => squares.includes('R'));
    const rookCol = board[rookRow].indexOf('R');
    let captures = 0;
    for (const [down, across] of [[-1, 0], [0, 1], [1, 0], [0, -1]]) {
        let row = rookRow + down, col = rookCol + across;
        while (board[row]?.[col] === '.') {
            row += down;
            col += across;
        }
        if (board[row]?.[col] === 'p') captures++;
    }
    return captures;
};
